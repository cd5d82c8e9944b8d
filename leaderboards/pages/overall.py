"""The pages of points, streaks and race ratings."""

from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy, pgettext_lazy
from django.views.decorators.http import require_safe

from dailies import schedule
from games.boards.periods import Period, Span
from leaderboards.boards import overall
from leaderboards.boards.overall import StreakOrder
from leaderboards.boards.paged_board import PagedBoard
from leaderboards.pages import tables
from leaderboards.pages.common import (
    Link,
    audience_of,
    board_context,
    option,
    page_options,
    query_with,
    switch,
    variant_named,
)
from leaderboards.pages.parts import Parts
from leaderboards.ratings.models import PROVISIONAL_RACES, Rating
from leaderboards.storage import points
from leaderboards.storage.streaks import streak_of
from pyramid_engine.variants import CLASSIC, DOUBLE, VARIANTS
from pyramid_web.words import variant_name

_SPANS = {
    Span.WEEK: pgettext_lazy("period", "Week"),
    Span.MONTH: pgettext_lazy("period", "Month"),
    Span.ALL: gettext_lazy("All time"),
}
_STREAKS = {
    StreakOrder.CURRENT: pgettext_lazy("streak", "Current"),
    StreakOrder.BEST: pgettext_lazy("streak", "Best ever"),
}
_EXAMPLE_PLACES = (1, 2, 3, 5, 10, 25, 100, 1000)


@require_safe
def points_board(request: HttpRequest, period: str) -> HttpResponse:
    shown = Period.parse(period)
    board = overall.PointsBoard(shown, audience_of(request))
    earlier, later = shown.neighbours(schedule.published().aggregate(first=Min("date"))["first"])
    spans = [
        Link(label, reverse("points-board", args=[span]) + query_with(request), span is shown.span)
        for span, label in _SPANS.items()
    ]
    context = _context(request, board, tables.points_columns, f"points/{shown.key}") | {
        "period": shown,
        "earlier": earlier,
        "later": later,
        "main_switch": spans,
        "examples": [(place, points.points_for(place)) for place in _EXAMPLE_PLACES],
    }
    return render(request, "leaderboards/points.html", context)


@require_safe
def streak_board(request: HttpRequest) -> HttpResponse:
    order = option(request.GET, "by", StreakOrder.CURRENT)
    board = overall.StreakBoard(order, audience_of(request))
    context = _context(request, board, tables.streak_columns(order), "streaks") | {
        "order": order,
        "main_switch": switch(request, "by", order, _STREAKS),
        "run": streak_of(board.audience.viewer),
    }
    return render(request, "leaderboards/streaks.html", context)


@require_safe
def rating_board(request: HttpRequest, variant: str) -> HttpResponse:
    rules = variant_named(variant)
    board = overall.RatingBoard(rules, audience_of(request))
    offered = {CLASSIC.key, DOUBLE.key, rules.key}
    offered.update(Rating.objects.values_list("variant", flat=True).distinct())
    variants = [
        Link(
            variant_name(each),
            reverse("rating-board", args=[key]) + query_with(request),
            each is rules,
        )
        for key, each in VARIANTS.items()
        if key in offered
    ]
    context = _context(request, board, tables.rating_columns, f"ratings/{rules.key}") | {
        "variant": rules,
        "main_switch": variants,
        "provisional_races": PROVISIONAL_RACES,
    }
    return render(request, "leaderboards/ratings.html", context)


def _context(
    request: HttpRequest, board: PagedBoard, columns: tables.Columns, api_path: str
) -> dict[str, object]:
    return board_context(request, Parts(board, columns, *page_options(request, board), api_path))
