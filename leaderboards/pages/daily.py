"""The page of one daily's board."""

import datetime as dt

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from dailies import schedule
from dailies.attempts import all_attempts
from dailies.models import Daily
from games.boards.periods import today
from games.models import Game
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
from pyramid_web.prepared import prepared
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
    beside = _beside(daily.variant, daily.date, today())
    dates = [each.date for each in beside]
    context = board_context(request, parts) | {
        "daily": daily,
        "phase": daily.phase,
        "live": _live(request, parts),
        "earlier": next((day for day in dates if day < daily.date), None),
        "later": next((day for day in dates if day > daily.date), None),
        "variants": (date, *(variants := _variants_of_the_day(daily, beside))),
        # The template calls these only where it has not kept what they give.
        "variant_switch": lambda: _variant_switch(request, daily, date, variants),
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


@prepared
def _beside(variant: str, day: dt.date, last_day: dt.date) -> QuerySet[Daily]:
    """The day's dailies, and this variant's one before and one after."""
    own = Daily.objects.filter(variant=variant, date__lte=last_day).values("pk")
    before = own.filter(date__lt=day).order_by("-date")[:1]
    after = own.filter(date__gt=day).order_by("date")[:1]
    return Daily.objects.filter(Q(date=day) | Q(pk=before) | Q(pk=after))


@prepared
def _attempts_of(player_id: int, daily_id: int) -> QuerySet[Game]:
    return all_attempts().filter(player=player_id, contest_id=daily_id).order_by("created_at")


def _variants_of_the_day(daily: Daily, beside: list[Daily]) -> list[str]:
    keys = {each.variant for each in beside if each.date == daily.date}
    if daily.date == today():
        keys |= {variant.key for variant in schedule.daily_variants()}
    return sorted(keys)


def _variant_switch(request: HttpRequest, daily: Daily, date: str, keys: list[str]) -> list[Link]:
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
    games = _attempts_of(player.pk, board.daily.pk)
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
