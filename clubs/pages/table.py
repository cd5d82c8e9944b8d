"""A club's page: its table for a period, its champions and, beside a date, its events."""

from datetime import date, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs import events
from clubs.access import get_member
from clubs.champions import titles_of
from clubs.models import Club, Member
from clubs.pages.common import invitation_context, page_of
from clubs.pages.grid import Grid
from clubs.seasons import closed_seasons, first_date_of, parse_period
from clubs.sheets import DateSheet, SeasonSheet, following, non_result
from dailies import schedule
from dailies.models import oldest_open_date
from games.boards.periods import Period, Span, today
from games.models import Game
from games.ranking import Order
from players.guests import viewer

_LATEST_WEEKS = 3
_SEASONS_A_PAGE = 16


class _Moment(NamedTuple):
    """All that the parts which every member sees alike depend on."""

    club: Club
    edition: object
    language: str | None
    dates: tuple[date, date]

    @classmethod
    def of(cls, club: Club) -> "_Moment":
        edition = object() if club.changes.exists() else club.edition
        return cls(club, edition, get_language(), (today(), oldest_open_date()))


@require_safe
@never_cache
def club_table(request: HttpRequest, club_id: str, club_period: str = "today") -> HttpResponse:
    own = get_member(viewer(request), club_id)
    period, moment = parse_period(club_period), _Moment.of(own.club)
    context = _frame(own, moment)
    context["champions"] = _latest_champions(moment)
    if context["size"] == 1:
        context |= invitation_context(request, own.club)
    if isinstance(period, Period):
        context |= _season(request, own, _grid(moment, period))
        return render(request, "clubs/season.html", context)
    context["coming"], context["past"] = events.events_of(own.club)
    context["new_events"] = events.new_events_for(own)
    return render(request, "clubs/date.html", context | _date(request, own, period))


@require_safe
@never_cache
def champions(request: HttpRequest, club_id: str) -> HttpResponse:
    own = get_member(viewer(request), club_id)
    seasons = closed_seasons(own.club, Span.MONTH) + closed_seasons(own.club, Span.WEEK)
    seasons.sort(key=lambda season: season.last, reverse=True)
    shown, paging = page_of(request, len(seasons), _SEASONS_A_PAGE)
    context = {"tab": "champions", "titles": titles_of(own.club, seasons[shown]), "paging": paging}
    return render(request, "clubs/champions.html", _frame(own, _Moment.of(own.club)) | context)


def _frame(own: Member, moment: _Moment) -> dict[str, Any]:
    club = own.club
    return {
        "club": club,
        "own": own,
        "size": _size(moment),
        "following": following(club.variant, club.by),
    }


def _season(request: HttpRequest, own: Member, grid: Grid) -> dict[str, Any]:
    sheet, season = grid.sheet, grid.sheet.season
    shown, paging = page_of(request, len(sheet.lines))
    earlier, later = season.neighbours(first_date_of(own.club))
    return {
        "tab": season.span.value,
        "sheet": sheet,
        "grid": grid,
        "grid_body": grid.body(shown, own.player_id),
        "paging": paging,
        "earlier_url": earlier and own.club.table_url(earlier.key),
        "later_url": later and own.club.table_url(later.key),
    }


def _date(request: HttpRequest, own: Member, day: date) -> dict[str, Any]:
    club, sheet, a_day = own.club, DateSheet(own.club, day), timedelta(days=1)
    shown, paging = page_of(request, len(sheet.awards))
    awards = sheet.awards[shown]
    award = next((each for each in sheet.awards if each.entry.player_id == own.player_id), None)
    if award and award not in awards:
        awards.append(award)
    has_daily = any(each.key == sheet.terms.variant for each in schedule.daily_variants())
    return {
        "tab": "day",
        "sheet": sheet,
        "is_today": day == today(),
        "has_daily": has_daily,
        # A phone has room only for the figure that ranks.
        "moves_look" if sheet.terms.order is Order.TIME else "time_look": " wide-only",
        "own_award": award,
        "is_playing": award and award.entry.status == Game.Status.ACTIVE,
        "rows": [(a, sheet.players[a.entry.player_id], non_result(a.entry)) for a in awards],
        "paging": paging,
        "earlier_url": day > first_date_of(club) and club.table_url(str(day - a_day)),
        "later_url": day < today() and club.table_url(str(day + a_day)),
    }


@lru_cache(maxsize=16)
def _grid(moment: _Moment, season: Period) -> Grid:
    return Grid(SeasonSheet(moment.club, season))


@lru_cache(maxsize=256)
def _size(moment: _Moment) -> int:
    return moment.club.size()


@lru_cache(maxsize=256)
def _latest_champions(moment: _Moment) -> SafeString:
    club = moment.club
    months, weeks = closed_seasons(club, Span.MONTH), closed_seasons(club, Span.WEEK)
    context = {
        "club": club,
        "titles": titles_of(club, months[:1] + weeks[:_LATEST_WEEKS]),
        "has_more": len(months) > 1 or len(weeks) > _LATEST_WEEKS,
    }
    return render_to_string("clubs/_champions.html", context)
