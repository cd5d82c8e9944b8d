"""Weighing the moves on offer: each is played out in many orders of the unseen cards."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from pyramid_engine.blind.stakes import LOSS
from pyramid_engine.blind.view import View
from pyramid_engine.moves import Move
from pyramid_engine.solver.estimates import Estimator, Table
from pyramid_engine.solver.nodes import NEVER

QUICK_WIDTH = 24


class Scales:
    def __init__(self, view: View, purpose: str, width: int = QUICK_WIDTH) -> None:
        """Scales for different purposes imagine different orders."""
        position = view.imagined
        self._position = position
        self._estimator = Estimator(position, width)
        self._known = [view.seen[at].value for at in view.talon if at < len(view.seen)]
        self._unseen = np.array(sorted(card.value for card in view.unseen), np.int64)
        # NumPy promises the same raw stream in every version, but not the same shuffles.
        self._chance = np.random.PCG64(int.from_bytes(view.chance(purpose)))

    def imagine(self, count: int) -> Table:
        """So many further orders of the unseen cards' values."""
        keys = self._chance.random_raw((count, len(self._unseen)))
        orders: Table = self._unseen[keys.argsort(kind="stable")]
        return orders

    def regrets(self, orders: ArrayLike, moves: Sequence[Move]) -> Table:
        """What each move gives up against the best of them: a row for each order that one wins."""
        stocks = np.asarray(orders, np.int64)
        talons = np.hstack((np.tile(np.array(self._known, np.int64), (len(stocks), 1)), stocks))
        needed = self._estimator.moves_needed(talons, [self._position.play(m) for m in moves])
        needed = needed[needed.min(axis=1) < NEVER]
        behind = needed - needed.min(axis=1, keepdims=True)
        return np.where(needed == NEVER, LOSS, np.minimum(behind, LOSS))
