"""Adding up a player's clears. The unit is the log of a likelihood ratio, roughly."""

from collections.abc import Sequence
from typing import NamedTuple

from pyramid_engine.suspicion.signs import Signs

CLEARS_WEIGHED = 7
SUSPECT = 8.5
STEADY = 1.15
"""A `pause` under this is none."""

_LONGEST_WEIGHED = 1.25
_LEAST_FOR_A_CLEAR, _MOST_FOR_A_CLEAR = -1.0, 3.0
"""One piece of luck can pay for several guesses in a game, so no game may weigh much."""
_FOR_PAR = 0.5
_FOR_STEADY_PACE, _MOST_FOR_PACE = 1.0, 2.0
_FOR_A_NEIGHBOUR = 8.0
_LEAST_FROM_PLAY = 0.5


class Clear(NamedTuple):
    signs: Signs | None
    """None if it was too long to be worth weighing."""
    over_par: int
    neighbours: int = 0
    """Others on its network at that daily, if a new identity came just before it or made it."""

    @property
    def is_steady(self) -> bool:
        return bool(self.signs and self.signs.pause is not None and self.signs.pause < STEADY)

    @property
    def weight(self) -> float:
        """Of its play alone."""
        if self.signs is None:
            return _LEAST_FOR_A_CLEAR
        if self.over_par <= 0:  # It made no wrong guess, whatever a quick search thinks.
            return min(max(self.signs.foresight, 0) + _FOR_PAR, _MOST_FOR_A_CLEAR)
        return min(max(self.signs.foresight, _LEAST_FOR_A_CLEAR), _MOST_FOR_A_CLEAR)


def is_worth_weighing(move_count: int, par: int) -> bool:
    return move_count <= _LONGEST_WEIGHED * par


def is_suspect(clears: Sequence[Clear]) -> bool:
    """The latest come last. An honest past does not hide what a player has begun to do."""
    return any(_tell_enough(clears[-count:]) for count in range(1, CLEARS_WEIGHED + 1))


def _tell_enough(clears: Sequence[Clear]) -> bool:
    """Pace and network add to suspect play, and never stand in for it."""
    play = sum(each.weight for each in clears)
    pace = min(_FOR_STEADY_PACE * sum(each.is_steady for each in clears), _MOST_FOR_PACE)
    shared = (each for each in clears if each.neighbours and each.over_par <= 0)
    network = max((_FOR_A_NEIGHBOUR / each.neighbours for each in shared), default=0)
    return play >= _LEAST_FROM_PLAY and play + pace + network >= SUSPECT
