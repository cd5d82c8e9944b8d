"""The page of one daily's board."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.utils.http import quote_etag
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from dailies import schedule
from dailies.attempts import attempts_at
from dailies.models import Daily
from games.boards.periods import today
from games.ranking import Order
from games.verdicts import Reason
from leaderboards.boards.daily import DailyBoard
from leaderboards.boards.histogram import spread_chart
from leaderboards.models import DailyState
from leaderboards.pages.common import (
    Link,
    audience_of,
    board_context,
    daily_named,
    main_variant,
    option,
    query_with,
    switch,
)
from leaderboards.storage.tallies import Attempts
from pyramid_engine.variants import VARIANTS

_ORDERS = {Order.TIME: "Time", Order.MOVES: "Moves"}
_ATTEMPTS = {Attempts.FIRST: "First attempt", Attempts.BEST: "Best attempt"}


@require_safe
def todays_board(request: HttpRequest) -> HttpResponse:
    return redirect("daily-board", main_variant().key, "today")


@require_safe
@never_cache
def daily_board(request: HttpRequest, variant: str, date: str) -> HttpResponse:
    """An open page asks again with its ETag, and gets the page only if that has changed."""
    daily = daily_named(variant, date)
    stamp = _stamp(daily)
    if unchanged := get_conditional_response(request, etag=stamp):
        return unchanged
    order = option(request, "by", Order.TIME)
    attempts = option(request, "attempts", Attempts.FIRST)
    board = DailyBoard(daily, audience_of(request), order, attempts)
    of_variant = schedule.published().filter(variant=daily.variant).values_list("date", flat=True)
    context = board_context(request, board, f"daily/{daily.variant}/{daily.date}") | {
        "daily": daily,
        "stamp": stamp,
        "is_today": daily.date == today(),
        "is_closed": daily.deal.is_public,
        "seed": daily.deal.public_seed,
        "earlier": of_variant.filter(date__lt=daily.date).order_by("-date").first(),
        "later": of_variant.filter(date__gt=daily.date).order_by("date").first(),
        "variant_switch": _variant_switch(request, daily, date),
        "order_switch": switch(request, "by", order, _ORDERS),
        "attempts_switch": switch(request, "attempts", attempts, _ATTEMPTS),
        "spread": spread_chart(board),
        **_own_attempts(board),
    }
    response = render(request, "leaderboards/daily.html", context)
    response["ETag"] = stamp
    return response


def _stamp(daily: Daily) -> str:
    changes = DailyState.objects.filter(daily=daily).values_list("changes", flat=True).first()
    return quote_etag(f"{daily.pk}/{changes or 0}/{today()}/{daily.deal.is_public}")


def _variant_switch(request: HttpRequest, daily: Daily, date: str) -> list[Link]:
    keys = set(Daily.objects.filter(date=daily.date).values_list("variant", flat=True))
    if daily.date == today():
        keys |= {variant.key for variant in schedule.daily_variants()}
    return [
        Link(
            variant.name,
            reverse("daily-board", args=[key, date]) + query_with(request),
            key == daily.variant,
        )
        for key, variant in VARIANTS.items()
        if key in keys
    ]


def _own_attempts(board: DailyBoard) -> dict[str, object]:
    """What the viewer has done with this daily, to say why they are not on its board."""
    player = board.audience.viewer
    if player is None:
        return {}
    games = list(attempts_at(board.daily).filter(player=player))
    retries = (game for game in games if game.is_won and Reason.RETRY in game.verdict.reasons)
    kept_off = min(
        (game for game in retries if not game.verdict.is_comparable),
        key=board.order.score,
        default=None,
    )
    return {
        "first_attempt": next((game for game in games if game.first_attempt), None),
        "retry_kept_off": kept_off,
        "why_kept_off": kept_off and kept_off.verdict.without(Reason.RETRY),
        "is_playing": any(not game.is_over for game in games),
    }
