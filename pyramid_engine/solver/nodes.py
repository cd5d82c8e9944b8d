"""A search node is two 64-bit words.

The first has a bit for each talon card that is left. The second packs these fields:

- shape: the number of the pyramid's shape;
- cursor: talon cards below this bit are on the waste, and the rest are the stock;
- lap: redeals made since the root of the search;
- cost: moves made since the root, less the pyramid's Kings, which every win takes alike;
- parent: the index, in the layer before, of the node that it came from.
"""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from pyramid_engine.solver.native import helper

Nodes = NDArray[np.int64]
Word = TypeVar("Word", int, NDArray[np.int64])

TALON, FIELDS = 0, 1
NEVER = 255
"""More moves than any game can last."""

_CURSOR, _LAP, _COST, _PARENT = 15, 21, 23, 31


@helper
def pack(shape: int, cursor: int, lap: int, cost: int) -> int:
    return shape | cursor << _CURSOR | lap << _LAP | cost << _COST


@helper
def with_parent(fields: int, parent: int) -> int:
    return fields | parent << _PARENT


@helper
def shape_of(fields: Word) -> Word:
    return fields & 0x7FFF


@helper
def cursor_of(fields: int) -> int:
    return fields >> _CURSOR & 0x3F


@helper
def lap_of(fields: int) -> int:
    return fields >> _LAP & 0x3


@helper
def cost_of(fields: Word) -> Word:
    return fields >> _COST & 0xFF


def parent_of(fields: int) -> int:
    return fields >> _PARENT
