"""A club's page: its table for a period, its champions and, beside a date, its events."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs import events
from clubs.access import get_member
from clubs.champions import titles_of
from clubs.models import Member
from clubs.moments import Moment, sheet_at
from clubs.pages import kept
from clubs.pages.common import invitation_context, page_of
from clubs.pages.names import name_of
from clubs.seasons import closed_seasons, first_date_of, parse_period
from clubs.sheets import DateSheet, SeasonSheet, following, non_result
from dailies import schedule
from games.boards.periods import Span, today
from games.models import Game
from games.ranking import Order
from players.guests import viewer

_SEASONS_A_PAGE = 16


@require_safe
@never_cache
def club_table(request: HttpRequest, club_id: str, club_period: str = "today") -> HttpResponse:
    own = get_member(viewer(request), club_id)
    period, moment = parse_period(club_period), Moment.of(club_id)
    sheet = sheet_at(moment, period)
    context = _frame(own, moment) | {
        "sheet": sheet,
        "absent": kept.absent_from(sheet),
        "champions": kept.latest_champions(moment),
    }
    if context["size"] == 1:
        context |= invitation_context(request, own.club)
    if isinstance(sheet, SeasonSheet):
        return render(request, "clubs/season.html", context | _season(request, own, sheet))
    assert isinstance(sheet, DateSheet)
    context["coming"], context["past"] = events.events_of(own.club)
    context["new_events"] = events.new_events_for(own)
    return render(request, "clubs/date.html", context | _date(request, own, sheet))


@require_safe
@never_cache
def champions(request: HttpRequest, club_id: str) -> HttpResponse:
    own = get_member(viewer(request), club_id)
    seasons = closed_seasons(own.club, Span.MONTH) + closed_seasons(own.club, Span.WEEK)
    seasons.sort(key=lambda season: season.last, reverse=True)
    shown, paging = page_of(request, len(seasons), _SEASONS_A_PAGE)
    context = {"tab": "champions", "titles": titles_of(own.club, seasons[shown]), "paging": paging}
    return render(request, "clubs/champions.html", _frame(own, Moment.of(club_id)) | context)


def _frame(own: Member, moment: Moment) -> dict[str, Any]:
    club = own.club
    return {
        "club": club,
        "own": own,
        "size": kept.size_of(moment),
        "following": following(club.variant, club.by),
    }


def _season(request: HttpRequest, own: Member, sheet: SeasonSheet) -> dict[str, Any]:
    grid, season = kept.grid_of(sheet), sheet.season
    shown, paging = page_of(request, len(sheet.lines))
    earlier, later = season.neighbours(first_date_of(own.club))
    return {
        "tab": season.span.value,
        "grid": grid,
        "grid_body": grid.body(shown, own.player_id),
        "paging": paging,
        "earlier_url": earlier and own.club.table_url(earlier.key),
        "later_url": later and own.club.table_url(later.key),
    }


def _date(request: HttpRequest, own: Member, sheet: DateSheet) -> dict[str, Any]:
    club, day, a_day = own.club, sheet.last, timedelta(days=1)
    shown, paging = page_of(request, len(sheet.awards))
    awards = sheet.awards[shown]
    award = next((each for each in sheet.awards if each.entry.player_id == own.player_id), None)
    if award and award not in awards:
        awards.append(award)
    has_daily = any(each.key == sheet.terms.variant for each in schedule.daily_variants())
    return {
        "tab": "day",
        "is_today": day == today(),
        "has_daily": has_daily,
        # A phone has room only for the figure that ranks.
        "moves_look" if sheet.terms.order is Order.TIME else "time_look": " wide-only",
        "own_award": award,
        "is_playing": award and award.entry.status == Game.Status.ACTIVE,
        "rows": [
            (a, name_of(sheet.players[a.entry.player_id]), non_result(a.entry)) for a in awards
        ],
        "paging": paging,
        "earlier_url": day > first_date_of(club) and club.table_url(str(day - a_day)),
        "later_url": day < today() and club.table_url(str(day + a_day)),
    }
