"""Simple players, who never look ahead and remember nothing of the stock."""

import numpy as np
from numpy.typing import NDArray

from pyramid_engine.cards import KING
from pyramid_engine.layout import Layout
from pyramid_engine.solver.native import kernel, leading_zeros, trailing_zeros
from pyramid_engine.solver.shapes import shapes_of

_OVERLOOKED_IN_256 = 13
"""How often a player misses a pair: about one time in twenty."""


def count_wins(layout: Layout, games: int) -> int:
    """How many of these games are won. The same deal always gives the same games."""
    variant = layout.variant
    shapes = shapes_of(variant)
    values = np.array([card.value for card in layout.deck], np.int64)
    held = np.zeros(variant.rows + 2, np.int64)
    return _play(
        shapes.free,
        shapes.without,
        values,
        values[variant.pyramid_size :],
        variant.passes,
        variant.open_stock,
        games,
        held,
    )


@kernel
def _play(
    free: NDArray[np.int8],
    without: NDArray[np.int16],
    values: NDArray[np.int64],
    talon_values: NDArray[np.int64],
    passes: int,
    open_stock: bool,
    games: int,
    held: NDArray[np.int64],
) -> int:
    """`held` is room for the value free on each diagonal, then on the waste and on the stock."""
    on_waste = free.shape[1]
    on_stock = on_waste + 1
    random = 1
    wins = 0
    for _ in range(games):
        shape = len(free) - 1
        stock, waste = (1 << len(talon_values)) - 1, 0
        passes_left = passes - 1
        while shape:
            top = 63 - leading_zeros(waste)
            for diagonal in range(on_waste):
                place = free[shape, diagonal]
                held[diagonal] = values[place] if place >= 0 else 0
            held[on_waste] = talon_values[top] if waste else 0
            held[on_stock] = talon_values[trailing_zeros(stock)] if open_stock and stock else 0

            chosen, best = 0, 0
            for first in range(on_stock + 1):
                if held[first] == KING:
                    chosen = 1 << first
                    break
                for second in range(first):
                    if held[first] + held[second] == KING:
                        random = random * 6364136223846793005 + 1442695040888963407
                        liking = random >> 40 & 0xFFFF
                        if liking > best and random >> 56 & 255 >= _OVERLOOKED_IN_256:
                            chosen, best = 1 << first | 1 << second, liking

            if chosen:
                for diagonal in range(on_waste):
                    if chosen >> diagonal & 1:
                        shape = without[shape, diagonal]
                if chosen >> on_waste & 1:
                    waste ^= 1 << top
                if chosen >> on_stock & 1:
                    stock &= stock - 1
            elif stock:
                waste |= stock & -stock
                stock &= stock - 1
            elif passes_left:
                stock, waste = waste, 0
                passes_left -= 1
            else:
                break
        wins += shape == 0
    return wins
