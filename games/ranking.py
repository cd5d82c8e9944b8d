"""The one ranking, for every board. Results equal on every field share a rank."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any, Protocol, TypeVar

from django.db.models import Q

T = TypeVar("T")
Score = tuple[int, ...]
"""Lower is better."""


class Order(StrEnum):
    TIME = "time"
    MOVES = "moves"

    @property
    def fields(self) -> tuple[str, str]:
        return ("time_ms", "move_count") if self is Order.TIME else ("move_count", "time_ms")

    def score(self, clear: Any) -> Score:
        if self is Order.TIME:
            return (clear.time_ms, clear.move_count)
        return (clear.move_count, clear.time_ms)

    def better_than(self, score: Score) -> Q:
        """For rows with these fields: one more than the count that match is the score's rank."""
        first, second = self.fields
        return Q(**{f"{first}__lte": score[0]}) & (
            Q(**{f"{first}__lt": score[0]}) | Q(**{f"{second}__lt": score[1]})
        )


class Outcome(Protocol):
    @property
    def time_ms(self) -> int | None: ...
    @property
    def move_count(self) -> int: ...
    @property
    def cleared(self) -> int: ...


def placing_score(result: Outcome, *, is_struck: bool = False) -> Score:
    """Clears by time; then the rest by cards cleared and move count; and last those struck."""
    if is_struck:
        return (2,)
    if result.time_ms is not None:
        return (0, *Order.TIME.score(result))
    return (1, -result.cleared, result.move_count)


def ranked(
    results: Iterable[T], score: Callable[[T], Score], *, skipped: int = 0, first_rank: int = 1
) -> list[tuple[int, T]]:
    """Sort results and give each its rank: 1, 2, 2, 4.

    For a later page, pass how many rows were `skipped` and the rank of the page's first row, which
    may share it with rows of the page before.
    """
    ranks: list[tuple[int, T]] = []
    rank = first_rank
    for index, result in enumerate(sorted(results, key=score)):
        if ranks and score(result) != score(ranks[-1][1]):
            rank = skipped + index + 1
        ranks.append((rank, result))
    return ranks
