"""A lower bound on the moves still needed."""

import numpy as np
from numpy.typing import NDArray

from pyramid_engine.cards import KING
from pyramid_engine.solver.native import count_bits, helper
from pyramid_engine.solver.nodes import NEVER
from pyramid_engine.solver.survey import TAKES


@helper
def moves_needed(
    facts: NDArray[np.uint8],
    by_value: NDArray[np.int64],
    shape: int,
    talon: int,
    cursor: int,
    open_stock: int,
) -> int:
    stock = talon >> cursor << cursor
    span = 0
    for value in range(1, KING):
        need = facts[shape, value] - count_bits((talon ^ stock) & by_value[value])
        if need > 0:
            cards = stock & by_value[value]
            for _ in range(need - 1):
                cards &= cards - 1
            if not cards:
                return NEVER
            span |= cards ^ (cards - 1)
    takes = np.int64(facts[shape, TAKES])
    draws = count_bits(stock & span)
    return max(takes, draws) if open_stock else takes + draws
