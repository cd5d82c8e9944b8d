"""What the solver is asked for, and what it answers."""

from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    """Proved: no line clears the pyramid."""
    UNKNOWN = "unknown"
    """The budget of time or memory ran out first."""


class Goal(StrEnum):
    SHORTEST = "shortest"
    ANY = "any"


class Difficulty(StrEnum):
    """How seldom simple players win a winnable deal, from the easiest level up."""

    GENTLE = "gentle"
    EASY = "easy"
    MEDIUM = "medium"
    TRICKY = "tricky"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Solution:
    status: Status
    moves: tuple[str, ...] = ()
    """A winning line, replayed through the engine. Empty unless the status is winnable."""
    optimal: bool = False
    """Whether it is proved that no line is shorter."""


@dataclass(frozen=True, slots=True)
class Assessment:
    solution: Solution
    win_rate: float
    """The share of games that simple players win, from 0 to 1."""
    difficulty: Difficulty | None
    """None unless the deal is known to be winnable."""
