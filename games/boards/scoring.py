"""What a board is ranked on.

A long board also needs its scores as queries, and in buckets. A bucket is named by the lowest first
part of a score that it can hold.
"""

from dataclasses import dataclass
from typing import Any, Protocol

from django.db.models import Q

from games.ranking import Order, Score, placing_score
from games.verdicts import Reason


class Scoring(Protocol):
    def score(self, entry: Any) -> Score: ...


class BucketedScoring(Scoring, Protocol):
    @property
    def ordering(self) -> tuple[str, ...]: ...
    def better_than(self, score: Score) -> Q: ...
    def worse_than(self, score: Score) -> Q: ...
    def equal_to(self, score: Score) -> Q: ...
    def bucket(self, value: int) -> int:
        """The bucket of a value of the first field."""

    def from_bucket(self, bucket: int) -> Q:
        """Entries in this bucket or a worse one."""


class ByPlacing:
    """Games on one deal, cleared or not. A struck clear comes behind them all."""

    def score(self, entry: Any) -> Score:
        return placing_score(entry, is_struck=Reason.STRUCK in entry.verdict.reasons)


@dataclass(frozen=True)
class ByClear:
    """Time or moves, in buckets of one width. The last bucket has no end."""

    order: Order
    width: int
    last_bucket: int

    @property
    def ordering(self) -> tuple[str, str]:
        return self.order.fields

    def score(self, entry: Any) -> Score:
        return self.order.score(entry)

    def better_than(self, score: Score) -> Q:
        return self.order.better_than(score)

    def worse_than(self, score: Score) -> Q:
        return self.from_bucket(score[0]) & ~self.better_than(score) & ~self.equal_to(score)

    def equal_to(self, score: Score) -> Q:
        return Q(**dict(zip(self.ordering, score, strict=True)))

    def bucket(self, value: int) -> int:
        return min(value - value % self.width, self.last_bucket)

    def from_bucket(self, bucket: int) -> Q:
        return Q(**{f"{self.ordering[0]}__gte": bucket})


@dataclass(frozen=True)
class ByMost:
    """A whole number of which more is better. A bucket's values agree in their first two digits."""

    field: str

    @property
    def ordering(self) -> tuple[str]:
        return (f"-{self.field}",)

    def score(self, entry: Any) -> Score:
        return (-getattr(entry, self.field),)

    def better_than(self, score: Score) -> Q:
        return Q(**{f"{self.field}__gt": -score[0]})

    def worse_than(self, score: Score) -> Q:
        return Q(**{f"{self.field}__lt": -score[0]})

    def equal_to(self, score: Score) -> Q:
        return Q(**{self.field: -score[0]})

    def bucket(self, value: int) -> int:
        width: int = 10 ** max(0, len(str(max(value, 0))) - 2)
        return -(value - value % width + width - 1)

    def from_bucket(self, bucket: int) -> Q:
        return Q(**{f"{self.field}__lte": -bucket})


BY_CLEAR = {
    Order.TIME: ByClear(Order.TIME, width=5_000, last_bucket=3_600_000),
    Order.MOVES: ByClear(Order.MOVES, width=1, last_bucket=600),
}
BY_POINTS = ByMost("points")
BY_PLACING = ByPlacing()
