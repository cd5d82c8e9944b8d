"""Weighing the moves on offer: each is played out in many orders of the unseen cards."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pyramid_engine.blind.view import View
from pyramid_engine.moves import Move
from pyramid_engine.solver.estimates import Estimator, Table
from pyramid_engine.solver.nodes import NEVER

LOSS = 60
"""What a loss costs, in moves beyond the best win."""
_WIDTH = 24


class Scales:
    def __init__(self, view: View, purpose: str) -> None:
        """Scales for different purposes imagine different orders."""
        position = view.imagined
        self._position = position
        self._estimator = Estimator(position, _WIDTH)
        self._known = [view.seen[at].value for at in view.talon if at < len(view.seen)]
        self._unseen = np.array(sorted(card.value for card in view.unseen), np.int64)
        # NumPy promises the same raw stream in every version, but not the same shuffles.
        self._chance = np.random.PCG64(int.from_bytes(view.chance(purpose)))

    def imagine(self, count: int) -> Table:
        """So many further orders of the unseen cards' values."""
        keys = self._chance.random_raw((count, len(self._unseen)))
        orders: Table = self._unseen[keys.argsort(kind="stable")]
        return orders

    def regrets(self, orders: Table, moves: Sequence[Move]) -> Table:
        """What each move gives up against the best of them: a row for each order that one wins."""
        talons = np.hstack((np.tile(np.array(self._known, np.int64), (len(orders), 1)), orders))
        needed = self._estimator.moves_needed(talons, [self._position.play(m) for m in moves])
        needed = needed[needed.min(axis=1) < NEVER]
        behind = needed - needed.min(axis=1, keepdims=True)
        return np.where(needed == NEVER, LOSS, np.minimum(behind, LOSS))


def margin(gaps: Table) -> NDArray[np.float64]:
    """The standard error of each column's mean, allowing for a rare loss that has not yet shown."""
    count = len(gaps)
    errors: NDArray[np.float64] = np.sqrt(gaps.var(axis=0) / count + (LOSS / 2 / count) ** 2)
    return errors
