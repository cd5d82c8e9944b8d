"""A board: the results of a period, among an audience, in the order of a scoring."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse
from typing import Any

from games.boards.audience import Audience
from games.boards.periods import ALL_TIME, Period
from games.boards.scoring import Scoring
from games.ranking import ranked
from players.models import Player


@dataclass(frozen=True, slots=True)
class Place:
    rank: int
    """0 for an entry that is listed without a place."""
    entry: Any
    """A row with a `player`, and the board's figures."""
    is_own: bool

    @property
    def player(self) -> Player:
        player: Player = self.entry.player
        return player


class Board(ABC):
    """Read whole. One too long for that is a `LongBoard`."""

    scoring: Scoring

    def __init__(self, audience: Audience | None = None, period: Period = ALL_TIME) -> None:
        self.audience = audience or Audience()
        self.period = period

    @abstractmethod
    def results(self) -> Iterable[Any]:
        """Everybody's in the period. Of equal ones, the earlier here is listed first."""

    def has_place(self, entry: Any) -> bool:
        """Those that have none are listed after the rest."""
        return True

    @cached_property
    def places(self) -> list[Place]:
        entries = [each for each in self.results() if self.audience.admits(each.player)]
        placed = ranked(filter(self.has_place, entries), self.scoring.score)
        aside = sorted(filterfalse(self.has_place, entries), key=self.scoring.score)
        return [
            Place(rank, entry, self.audience.is_viewer(entry.player.pk))
            for rank, entry in [*placed, *((0, entry) for entry in aside)]
        ]

    @cached_property
    def total(self) -> int:
        return len(self.places)

    @cached_property
    def own(self) -> Place | None:
        return next((place for place in self.places if place.is_own), None)
