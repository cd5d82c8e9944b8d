"""Keeps the tallies in step with the entries that they count."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain

from django.db import connection
from django.db.models import QuerySet

from games.boards.audience import Audience
from games.boards.scoring import BY_CLEAR, BY_POINTS
from games.ranking import Order
from leaderboards.models import Result, Tally, Total
from pyramid_web.prepared import prepared

_ROWS_A_STATEMENT = 500


class Attempts(StrEnum):
    FIRST = "first"
    BEST = "best"

    def flag(self, order: Order) -> str:
        """The field of `Result` that puts it on this board."""
        if self is Attempts.FIRST:
            return "is_ranked"
        return "is_fastest" if order is Order.TIME else "is_shortest"


def daily_tally(daily_id: int, attempts: Attempts, order: Order) -> str:
    return f"daily {daily_id} {attempts} {order}"


def tried_tally(daily_id: int) -> str:
    return f"daily {daily_id} tried"


def points_tally(period: str) -> str:
    return f"points {period}"


def tallies_of_daily(daily_id: int) -> list[str]:
    boards = (daily_tally(daily_id, attempts, order) for attempts in Attempts for order in Order)
    return [tried_tally(daily_id), *boards]


@prepared
def _stored(board: str) -> QuerySet[Tally, tuple[int, int, int]]:
    rows = Tally.objects.filter(board=board).order_by("bucket")
    return rows.values_list("bucket", "everyone", "accounts")


def read_tally(board: str, audience: Audience) -> list[tuple[int, int]]:
    column = 2 if audience.accounts_only else 1
    return [(row[0], row[column]) for row in _stored(board) if row[column]]


class Counts:
    """Changes to the tallies, gathered so as to be written together."""

    def __init__(self, entries: Iterable[Result | Total] = ()) -> None:
        self._everyone: Counter[tuple[str, int]] = Counter()
        self._accounts: Counter[tuple[str, int]] = Counter()
        for entry in entries:
            self.add(entry)

    def add(self, entry: Result | Total, times: int = 1) -> None:
        for key in _buckets_of(entry):
            self._everyone[key] += times
            self._accounts[key] += times * entry.is_account

    def remove(self, entry: Result | Total) -> None:
        self.add(entry, -1)

    def rows(self) -> list[Tally]:
        return [
            Tally(board=key[0], bucket=key[1], everyone=count, accounts=self._accounts[key])
            for key, count in self._everyone.items()
            if count or self._accounts[key]
        ]

    def save(self) -> None:
        add_to_tallies(self.rows())


def add_to_tallies(rows: list[Tally]) -> None:
    # The ORM's upsert can replace a value but not add to it.
    table = Tally._meta.db_table
    for first in range(0, len(rows), _ROWS_A_STATEMENT):
        batch = rows[first : first + _ROWS_A_STATEMENT]
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {table} (board, bucket, everyone, accounts) "
                f"VALUES {','.join(['(%s,%s,%s,%s)'] * len(batch))} "
                "ON CONFLICT (board, bucket) DO UPDATE SET "
                f"everyone = {table}.everyone + excluded.everyone, "
                f"accounts = {table}.accounts + excluded.accounts",
                list(chain(*((t.board, t.bucket, t.everyone, t.accounts) for t in batch))),
            )


def _buckets_of(entry: Result | Total) -> Iterator[tuple[str, int]]:
    if isinstance(entry, Total):
        if entry.clears:
            yield points_tally(entry.period), BY_POINTS.bucket(entry.points)
        return
    if entry.is_first:
        yield tried_tally(entry.daily_id), 0
    for attempts in Attempts:
        for order in Order:
            if getattr(entry, attempts.flag(order)):
                bucket = BY_CLEAR[order].bucket(order.score(entry)[0])
                yield daily_tally(entry.daily_id, attempts, order), bucket
