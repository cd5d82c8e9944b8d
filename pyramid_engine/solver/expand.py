"""The inner loop: from one layer of the search to the next, keeping only what may matter."""

import numpy as np
from numpy.typing import NDArray

from pyramid_engine.solver.bound import moves_needed
from pyramid_engine.solver.native import count_bits, helper, kernel
from pyramid_engine.solver.nodes import (
    FIELDS,
    TALON,
    Nodes,
    cost_of,
    cursor_of,
    lap_of,
    shape_of,
    with_parent,
)
from pyramid_engine.solver.successors import MOST_SUCCESSORS, successors
from pyramid_engine.solver.survey import TAKES, Survey


@kernel
def expand(
    survey: Survey,
    parents: Nodes,
    start: int,
    stop: int,
    children: Nodes,
    count: int,
    table: NDArray[np.int32],
    limit: int,
    cost_matters: bool,
    scratch: Nodes,
) -> tuple[int, int]:
    """Add the children of `parents[start:stop]` that might win in fewer than `limit` moves.

    `table` is a hash table of 1 + the index of each child, whose size is a power of two.
    Returns the parent to go on from, before `stop` if room ran out, and the count of children.
    """
    last_slot = len(table) - 1
    for parent in range(start, stop):
        if count + MOST_SUCCESSORS > len(children):
            return parent, count
        made = successors(survey, parents[parent, TALON], parents[parent, FIELDS], scratch)
        for successor in range(made):
            talon, fields = scratch[successor, TALON], scratch[successor, FIELDS]
            shape, cost = shape_of(fields), cost_of(fields)
            if cost + survey.needs[shape, TAKES] >= limit:
                continue

            # Of two nodes with the same cards, one is needless if the other can draw its way
            # there in no more moves.
            mixed = (talon ^ talon >> 29 ^ shape << 45) * 0x2545F4914F6CDD1D
            slot = (mixed >> 40 ^ mixed >> 20) & last_slot
            index = count
            while table[slot]:
                rival = table[slot] - 1
                rival_fields = children[rival, FIELDS]
                if children[rival, TALON] == talon and shape_of(rival_fields) == shape:
                    later = _turns(talon, fields) - _turns(talon, rival_fields)
                    dearer = cost - cost_of(rival_fields) - later if cost_matters else 0
                    if later >= 0 and dearer >= 0:
                        index = -1
                        break
                    if later <= 0 and dearer <= 0:
                        index = rival
                        break
                slot = (slot + 1) & last_slot

            if index < 0 or cost + moves_needed(survey, shape, talon, cursor_of(fields)) >= limit:
                continue
            children[index, TALON] = talon
            children[index, FIELDS] = with_parent(fields, parent)
            if index == count:
                count += 1
                table[slot] = count
    return stop, count


@helper
def _turns(talon: int, fields: int) -> int:
    """The draws and redeals that would bring just these cards to the node's cursor and lap."""
    waste = talon & (1 << cursor_of(fields)) - 1
    return lap_of(fields) * (count_bits(talon) + 1) + count_bits(waste)
