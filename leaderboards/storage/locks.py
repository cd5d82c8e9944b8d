"""The locks that keep the boards' counts and the rows that they count from parting.

Take them inside a transaction, in the order of this file, after any player, game, race or rating.
On SQLite every transaction has the whole database to itself already.
"""

from collections.abc import Collection
from enum import IntEnum

from django.db import connection

from leaderboards.models import DailyState


class _Key(IntEnum):
    PLAYER = 13_000_002
    TOTALS = 13_000_003


def lock_rows_of(player_ids: Collection[int]) -> None:
    """For these players' results and streaks."""
    _advisory(_Key.PLAYER, player_ids)


def lock_dailies(daily_ids: Collection[int]) -> None:
    """For a change to the clears, the points or the counters of these dailies."""
    states = DailyState.objects.filter(daily__in=daily_ids).order_by("pk")
    if set(daily_ids) - set(states.values_list("pk", flat=True)):
        missing = (DailyState(daily_id=pk) for pk in sorted(daily_ids))
        DailyState.objects.bulk_create(missing, ignore_conflicts=True)
    if connection.vendor == "postgresql":
        list(states.select_for_update(no_key=True).values_list("pk"))


def lock_totals() -> None:
    """For the points boards, which no start and no win touches."""
    _advisory(_Key.TOTALS, [0])


def _advisory(key: _Key, ids: Collection[int]) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_advisory_xact_lock(%s, id) FROM unnest(%s::integer[]) AS id",
                [key.value, sorted({each % 2**31 for each in ids})],
            )
