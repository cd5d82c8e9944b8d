"""The calendar of past dailies, and each one's winning line."""

from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from dailies import schedule
from dailies.attempts import days_played
from dailies.calendar import calendar_of
from games.boards.periods import Period, Span
from leaderboards.boards.archive import month_of
from leaderboards.boards.audiences import site_audience
from leaderboards.pages.common import Link, daily_named, main_variant, variant_named
from players.guests import viewer
from pyramid_engine.records import Record
from pyramid_engine.variants import VARIANTS
from pyramid_web.refusals import ForbiddenError
from pyramid_web.words import variant_name


@require_safe
def archive(request: HttpRequest, variant: str = "", month: str = Span.MONTH) -> HttpResponse:
    rules = variant_named(variant) if variant else main_variant()
    shown, player = Period.parse_month(month), viewer(request)
    days = month_of(rules, shown, site_audience(player))
    played = days_played(player.games.filter(deal__variant=rules.key), shown) if player else {}
    first_dates = dict(schedule.published().values_list("variant").annotate(Min("date")))
    earlier, later = shown.neighbours(first_dates.get(rules.key))
    context = {
        "variant": rules,
        "month": shown,
        "earlier": earlier,
        "later": later,
        "days": days,
        **calendar_of(shown, played, (day.daily for day in days)),
        "variant_switch": [
            Link(variant_name(each), reverse("archive-month", args=[key, shown.key]), each is rules)
            for key, each in VARIANTS.items()
            if key in first_dates or each in schedule.daily_variants()
        ],
    }
    return render(request, "leaderboards/archive.html", context)


@require_safe
def winning_line(request: HttpRequest, variant: str, date: str) -> HttpResponse:
    daily = daily_named(variant, date)
    if not daily.deal.is_public:
        raise ForbiddenError(
            "deal_is_live",
            _("The winning line stays hidden until the day closes, at 01:00 UTC."),
            [(_("The board"), reverse("daily-board", args=[variant, date]))],
        )
    record = Record(daily.deal.layout, tuple(daily.deal.line.split()), daily.deal.seed)
    return render(request, "leaderboards/line.html", {"daily": daily, "record": record.to_json()})
