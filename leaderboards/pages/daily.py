"""The page of one daily's board."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import dailies, visibility
from games.models import Daily, Game
from games.ranking import Order
from leaderboards.boards.daily import DailyBoard
from leaderboards.boards.histogram import spread_chart
from leaderboards.models import DailyState
from leaderboards.pages.common import (
    Link,
    board_context,
    daily_named,
    main_variant,
    option,
    query_with,
    scope_of,
    switch,
)
from leaderboards.storage.results import awaits_ruling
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
    """An open page asks again with its stamp, and gets its content only if that has changed."""
    daily = daily_named(variant, date)
    stamp, stamp_held = _stamp(daily), request.headers.get("Board-Stamp")
    if stamp == stamp_held:
        return HttpResponse(status=204)
    order = option(request, "by", Order.TIME)
    attempts = option(request, "attempts", Attempts.FIRST)
    board = DailyBoard(daily, scope_of(request), order, attempts)
    of_variant = dailies.published().filter(variant=daily.variant).values_list("date", flat=True)
    context = board_context(request, board, f"daily/{daily.variant}/{daily.date}") | {
        "daily": daily,
        "stamp": stamp,
        "is_today": daily.date == dailies.today(),
        "is_closed": visibility.is_public(daily.deal),
        "seed": visibility.public_seed(daily.deal),
        "earlier": of_variant.filter(date__lt=daily.date).order_by("-date").first(),
        "later": of_variant.filter(date__gt=daily.date).order_by("date").first(),
        "variant_switch": _variant_switch(request, daily, date),
        "order_switch": switch(request, "by", order, _ORDERS),
        "attempts_switch": switch(request, "attempts", attempts, _ATTEMPTS),
        "spread": spread_chart(board),
        **_own_attempts(board),
    }
    template = "daily.html" if stamp_held is None else "_daily_content.html"
    return render(request, f"leaderboards/{template}", context)


def _stamp(daily: Daily) -> str:
    changes = DailyState.objects.filter(daily=daily).values_list("changes", flat=True).first()
    return f"{daily.pk} {changes or 0} {dailies.today()} {visibility.is_public(daily.deal)}"


def _variant_switch(request: HttpRequest, daily: Daily, date: str) -> list[Link]:
    keys = set(Daily.objects.filter(date=daily.date).values_list("variant", flat=True))
    if daily.date == dailies.today():
        keys |= {variant.key for variant in dailies.daily_variants()}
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
    player = board.scope.viewer
    if player is None:
        return {}
    games = list(player.games.filter(daily=board.daily))
    first = next((game for game in games if game.first_attempt), None)
    return {
        "first_attempt": first,
        "is_held": first is not None and awaits_ruling(first),
        "is_playing": any(game.status == Game.Status.ACTIVE for game in games),
    }
