"""Points for the place in each daily.

One new result can move everyone behind it, which is too much work for the path of a win. So a win
only marks its daily, and the points follow: when someone looks at them, or by a chore.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.boards.audience import Audience
from games.ranking import Order, ranked
from leaderboards.models import DailyState, Result
from leaderboards.storage import locks, totals
from leaderboards.storage.tallies import Attempts, daily_tally, read_tally
from pyramid_web import background
from pyramid_web.transactions import in_short_turn

SHORT_BOARD = 1000
"""A daily with no more results than this is scored while a visitor waits."""

_DAILIES_A_VISIT = 10
_RESULTS_A_TRANSACTION = 20
_REST_A_RESULT = timedelta(milliseconds=1)


def points_for(place: int) -> int:
    """100 divided by the fourth root of the place, and never nothing."""
    return max(1, round(totals.WINNERS_POINTS / float(place) ** 0.25))


def awards(results: Iterable[Any]) -> dict[str, int]:
    """The points of those of one daily's ranked results that earn any, by game."""
    accounts_only = settings.PYRAMID_ACCOUNTS_ONLY_BOARDS
    field = (result for result in results if result.is_account or not accounts_only)
    return {result.game_id: points_for(place) for place, result in ranked(field, Order.TIME.score)}


def unscored() -> QuerySet[DailyState]:
    """The dailies whose points are behind their boards."""
    is_current = Q(scored=F("ranking"), scored_accounts_only=settings.PYRAMID_ACCOUNTS_ONLY_BOARDS)
    return DailyState.objects.exclude(is_current).exclude(ranking=0).order_by("-daily")


def score_short_boards() -> None:
    """For a visitor about to see points. Long boards are left to the chore."""
    for daily_id in unscored().values_list("pk", flat=True)[:_DAILIES_A_VISIT]:
        if _length(daily_id) <= SHORT_BOARD:
            score(daily_id)


@background.chore(every_s=10)
def score_rested_boards() -> None:
    for daily_id in list(unscored().values_list("pk", flat=True)):
        now = timezone.now()
        rested = DailyState.objects.filter(pk=daily_id).exclude(rests_until__gt=now)
        if rested.update(rests_until=now + _REST_A_RESULT * _length(daily_id)):
            score(daily_id)


def score(daily_id: int) -> None:
    """Bring a daily's points up to date, in transactions short enough not to hold up moves.

    Any process may do it at any time: one that began on an older ranking gives way.
    """
    state = DailyState.objects.filter(pk=daily_id)
    with transaction.atomic():
        state.update(scoring=F("ranking"))
        ranking = state.get().ranking
    still_mine = state.filter(scoring=ranking)
    on_board = Result.objects.filter(daily=daily_id, is_ranked=True)
    fields = ("game_id", "is_account", "time_ms", "move_count", "points")
    results = list(on_board.values_list(*fields, named=True))
    due = awards(results)
    wrong = [result.game_id for result in results if result.points != due.get(result.game_id, 0)]
    for first in range(0, len(wrong), _RESULTS_A_TRANSACTION):
        with in_short_turn():
            locks.lock_dailies([daily_id])
            if not still_mine.exists():
                return
            batch = Result.objects.filter(pk__in=wrong[first : first + _RESULTS_A_TRANSACTION])
            _award([(result, due.get(result.pk, 0)) for result in batch if result.is_ranked])
    still_mine.update(scored=ranking, scored_accounts_only=settings.PYRAMID_ACCOUNTS_ONLY_BOARDS)


def _award(changes: list[tuple[Result, int]]) -> None:
    totals.credit(changes)
    earning = defaultdict(list)
    for result, points in changes:
        earning[points].append(result.pk)
    for points, game_ids in earning.items():
        Result.objects.filter(pk__in=game_ids).update(points=points)


def _length(daily_id: int) -> int:
    buckets = read_tally(
        daily_tally(daily_id, Attempts.FIRST, Order.TIME),
        Audience(accounts_only=settings.PYRAMID_ACCOUNTS_ONLY_BOARDS),
    )
    return sum(count for _, count in buckets)
