"""What can be known of each pyramid shape in one deal, before any search."""

import numpy as np
from numpy.typing import NDArray

from pyramid_engine.cards import KING
from pyramid_engine.solver.native import kernel
from pyramid_engine.solver.nodes import NEVER

TAKES = 0
FACTS = 16


@kernel
def survey(
    masks: NDArray[np.int64],
    free: NDArray[np.int8],
    without: NDArray[np.int16],
    values: NDArray[np.int64],
    root: int,
    settled: NDArray[np.int16],
    facts: NDArray[np.uint8],
) -> None:
    """Fill `settled` and `facts` for every shape within the root."""
    diagonals = free.shape[1]
    for shape in range(1, root + 1):
        if masks[shape] & ~masks[root]:
            continue
        settled[shape] = shape
        for diagonal in range(diagonals):
            place = free[shape, diagonal]
            if place >= 0 and values[place] == KING:
                settled[shape] = settled[without[shape, diagonal]]
        if settled[shape] != shape:
            continue
        for fact in range(FACTS):
            facts[shape, fact] = NEVER
        for diagonal in range(diagonals):
            place = free[shape, diagonal]
            if place < 0:
                continue
            partner = KING - values[place]
            rest = without[shape, diagonal]
            after = settled[rest]
            for fact in range(FACTS):
                used = facts[after, fact] + (fact == TAKES or fact == partner)
                facts[shape, fact] = min(facts[shape, fact], used)
            for other in range(diagonal):
                if free[shape, other] >= 0 and values[free[shape, other]] == partner:
                    after = settled[without[rest, other]]
                    for fact in range(FACTS):
                        used = facts[after, fact] + (fact == TAKES)
                        facts[shape, fact] = min(facts[shape, fact], used)
