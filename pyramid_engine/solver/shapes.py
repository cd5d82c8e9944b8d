"""Every shape that play can leave a pyramid in: 1,430 for seven rows and 16,796 for nine."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyramid_engine.variants import Variant


class Shapes(NamedTuple):
    """Shapes are numbered in order of their masks: 0 is empty, and a move lowers the number."""

    masks: NDArray[np.int64]
    free: NDArray[np.int8]
    """By shape and diagonal, the free place or -1. A diagonal has at most one free card."""
    without: NDArray[np.int16]
    """By shape and diagonal, the shape that is left when that free card goes."""

    def number(self, mask: int) -> int:
        return int(self.masks.searchsorted(mask))


@cache
def shapes_of(variant: Variant) -> Shapes:
    masks = np.zeros(1, np.int64)
    for place in range(variant.pyramid_size):
        beneath = sum(1 << other for other in range(place) if variant.covers[other] >> place & 1)
        masks = np.concatenate((masks, masks[masks & beneath == beneath] | 1 << place))

    free = np.full((len(masks), variant.rows), -1, np.int8)
    without = np.zeros(free.shape, np.int16)
    for row in range(variant.rows):
        for diagonal, place in enumerate(variant.row_places(row)):
            is_free = masks & (1 << place | variant.covers[place]) == 1 << place
            free[is_free, diagonal] = place
            without[is_free, diagonal] = masks.searchsorted(masks[is_free] ^ 1 << place)
    return Shapes(masks, free, without)
