"""The calendar of past dailies, and each one's winning line."""

from datetime import timedelta

from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.dates import WEEKDAYS_ABBR
from django.views.decorators.http import require_safe

from games import dailies, visibility
from games.boards.audience import Scope
from games.boards.periods import Period, Span
from leaderboards.boards.archive import month_of
from leaderboards.pages.common import Link, daily_named, main_variant, variant_named
from players.guests import viewer
from pyramid_engine.errors import quoted
from pyramid_engine.records import Record
from pyramid_engine.variants import VARIANTS
from pyramid_web.refusals import ForbiddenError, RefusalError


@require_safe
def archive(request: HttpRequest, variant: str = "", month: str = Span.MONTH) -> HttpResponse:
    rules = variant_named(variant) if variant else main_variant()
    shown = Period.parse(month)
    if shown.span is not Span.MONTH:
        raise RefusalError("bad_period", f"{quoted(month)} is not a month: write 2026-01.")
    days = month_of(rules, shown, Scope(viewer(request)))
    by_date = {day.daily.date: day for day in days}
    dates = [shown.first + timedelta(days=index) for index in range(shown.last.day)]
    first_dates = dict(dailies.published().values_list("variant").annotate(Min("date")))
    earlier, later = shown.neighbours(first_dates.get(rules.key))
    context = {
        "variant": rules,
        "month": shown,
        "earlier": earlier,
        "later": later,
        "today": dailies.today(),
        "days": days,
        "weekdays": WEEKDAYS_ABBR.values(),
        "blanks": range(shown.first.weekday()),
        "calendar": [(date, by_date.get(date)) for date in dates],
        "variant_switch": [
            Link(each.name, reverse("archive-month", args=[key, shown.key]), each is rules)
            for key, each in VARIANTS.items()
            if key in first_dates or each in dailies.daily_variants()
        ],
    }
    return render(request, "leaderboards/archive.html", context)


@require_safe
def winning_line(request: HttpRequest, variant: str, date: str) -> HttpResponse:
    daily = daily_named(variant, date)
    if not visibility.is_public(daily.deal):
        raise ForbiddenError(
            "deal_is_live",
            "The winning line stays hidden until the day closes, at 01:00 UTC.",
            [("The board", reverse("daily-board", args=[variant, date]))],
        )
    record = Record(daily.deal.layout, tuple(daily.deal.line.split()), daily.deal.seed)
    return render(request, "leaderboards/line.html", {"daily": daily, "record": record.to_json()})
