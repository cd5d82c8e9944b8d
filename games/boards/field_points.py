"""Points for one deal, by how many of the same field a player beat, as in duplicate bridge."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from games.ranking import Score, ranked

T = TypeVar("T")


class Award(NamedTuple, Generic[T]):
    rank: int
    points: int
    entry: T
    beaten: int
    tied: int


def field_points(*, beaten: int, tied: int, field: int) -> int:
    """100 x (1 + beaten + tied / 2) / (field + 1), rounded half up. `field` counts the player."""
    return (100 * (2 + 2 * beaten + tied) + field + 1) // (2 * (field + 1))


def score_field(field: Iterable[T], score: Callable[[T], Score | None]) -> list[Award[T]]:
    """Everyone's rank and points, best first.

    `score` gives None for an entry with no result. Those share the last rank, and get 0.
    """
    scored = [(score(entry), entry) for entry in field]
    placed = ranked([(each, entry) for each, entry in scored if each is not None], lambda x: x[0])
    sharing = Counter(rank for rank, _ in placed)
    awards = []
    for rank, (_, entry) in placed:
        tied = sharing[rank] - 1
        beaten = len(scored) - rank - tied
        points = field_points(beaten=beaten, tied=tied, field=len(scored))
        awards.append(Award(rank, points, entry, beaten, tied))
    last = len(placed) + 1
    return awards + [Award(last, 0, entry, 0, 0) for each, entry in scored if each is None]
