"""The page of one daily's board."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from dailies import schedule
from dailies.attempts import attempts_at
from dailies.models import Daily
from games.boards.periods import today
from games.ranking import Order
from games.verdicts import Reason
from leaderboards.boards.daily import DailyBoard, board_of
from leaderboards.pages.common import (
    Link,
    audience_of,
    board_context,
    daily_named,
    main_variant,
    option,
    page_options,
    query_with,
    switch,
)
from leaderboards.pages.parts import DailyParts
from leaderboards.storage.tallies import Attempts
from pyramid_engine.variants import VARIANTS
from pyramid_web.words import variant_name

_ORDERS = {Order.TIME: gettext_lazy("Time"), Order.MOVES: gettext_lazy("Moves")}
_ATTEMPTS = {
    Attempts.FIRST: gettext_lazy("First attempt"),
    Attempts.BEST: gettext_lazy("Best attempt"),
}


@require_safe
def todays_board(request: HttpRequest) -> HttpResponse:
    return redirect("daily-board", main_variant().key, "today")


@require_safe
@never_cache
def daily_board(request: HttpRequest, variant: str, date: str) -> HttpResponse:
    daily = daily_named(variant, date)
    order = option(request.GET, "by", Order.TIME)
    attempts = option(request.GET, "attempts", Attempts.FIRST)
    board = board_of(daily, audience_of(request), order, attempts)
    parts = DailyParts.of(board, *page_options(request, board))
    of_variant = schedule.published().filter(variant=daily.variant).values_list("date", flat=True)
    context = board_context(request, parts) | {
        "daily": daily,
        "phase": daily.phase,
        "live": _live(request, parts),
        # The template calls these only where it has not kept what they give.
        "earlier": of_variant.filter(date__lt=daily.date).order_by("-date").first,
        "later": of_variant.filter(date__gt=daily.date).order_by("date").first,
        "variant_switch": lambda: _variant_switch(request, daily, date),
        "order_switch": lambda: switch(request, "by", order, _ORDERS),
        "attempts_switch": lambda: switch(request, "attempts", attempts, _ATTEMPTS),
        **_own_attempts(board),
    }
    return render(request, "leaderboards/daily.html", context)


def _live(request: HttpRequest, parts: DailyParts) -> dict[str, str]:
    """What live.js needs. At midnight only the first page of `today` moves on to the new deal."""
    daily = parts.board.daily
    query = query_with(request, page=str(parts.number))
    return {
        "socket": f"/ws/leaderboards/daily/{daily.variant}/{daily.date}/{query}&parts",
        "next": request.get_full_path() if parts.number == 1 else daily.get_absolute_url() + query,
    }


def _variant_switch(request: HttpRequest, daily: Daily, date: str) -> list[Link]:
    keys = set(Daily.objects.filter(date=daily.date).values_list("variant", flat=True))
    if daily.date == today():
        keys |= {variant.key for variant in schedule.daily_variants()}
    return [
        Link(
            variant_name(variant),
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
        "has_tried": any(game.first_attempt for game in games),
        "retry_kept_off": kept_off,
        "why_kept_off": kept_off and kept_off.verdict.without(Reason.RETRY),
        "is_playing": any(not game.is_over for game in games),
    }
