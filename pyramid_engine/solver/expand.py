"""The inner loop: from one layer of the search to the next."""

import numpy as np
from numpy.typing import NDArray

from pyramid_engine.cards import KING
from pyramid_engine.solver.bound import moves_needed
from pyramid_engine.solver.native import count_bits, helper, kernel, leading_zeros, trailing_zeros
from pyramid_engine.solver.nodes import (
    COST_MASK,
    COST_SHIFT,
    CURSOR_MASK,
    CURSOR_SHIFT,
    FIELDS,
    LAP_MASK,
    LAP_SHIFT,
    PARENT_SHIFT,
    SHAPE_MASK,
    TALON,
)
from pyramid_engine.solver.survey import TAKES

MOST_CHILDREN = 256


@helper
def _clock(talon: int, fields: int) -> int:
    cursor = fields >> CURSOR_SHIFT & CURSOR_MASK
    lap = fields >> LAP_SHIFT & LAP_MASK
    return lap * (count_bits(talon) + 1) + count_bits(talon & (1 << cursor) - 1)


@kernel
def expand(
    parents,
    start,
    stop,
    children,
    scores,
    count,
    table,
    free,
    without,
    values,
    settled,
    facts,
    by_value,
    lazy,
    open_stock,
    last_lap,
    limit,
    timed,
    scratch,
):
    diagonals = free.shape[1]
    slots = len(table) - 1
    for parent in range(start, stop):
        if count + MOST_CHILDREN > len(children):
            return -1
        talon, fields = parents[parent, TALON], parents[parent, FIELDS]
        shape = fields & SHAPE_MASK
        cursor = fields >> CURSOR_SHIFT & CURSOR_MASK
        lap = fields >> LAP_SHIFT & LAP_MASK
        cost = (fields >> COST_SHIFT & COST_MASK) + 1
        stock = talon >> cursor << cursor
        waste = talon ^ stock
        melting = lazy & stock if open_stock or lap else 0
        solid = talon & ~lazy
        top = 1 << 63 - leading_zeros(waste & solid) if waste & solid else 0
        again = (waste & ~top if waste < 2 * top else waste) if lap < last_lap else 0
        made = 0
        for diagonal in range(diagonals + 2):
            after = shape
            if diagonal < diagonals:
                place = free[shape, diagonal]
                if place < 0:
                    continue
                partner = KING - values[place]
                rest = without[shape, diagonal]
                for other in range(diagonal):
                    if free[shape, other] >= 0 and values[free[shape, other]] == partner:
                        scratch[made, 0] = talon
                        scratch[made, 1] = (
                            settled[without[rest, other]]
                            | cursor << CURSOR_SHIFT
                            | lap << LAP_SHIFT
                            | cost << COST_SHIFT
                        )
                        made += 1
                after = settled[rest]
                targets = talon & by_value[partner]
            elif diagonal == diagonals:
                targets = solid & by_value[KING]
            else:
                targets = 0
                if open_stock:
                    for value in range(1, KING):
                        targets |= (((solid & by_value[value]) << 1) + ~solid) & by_value[
                            KING - value
                        ]
                    targets &= solid
            paired = diagonal > diagonals
            if targets & top and not paired:
                kings = waste & -2 * top
                scratch[made, 0] = talon ^ top ^ kings
                scratch[made, 1] = (
                    after
                    | cursor << CURSOR_SHIFT
                    | lap << LAP_SHIFT
                    | cost + count_bits(kings) << COST_SHIFT
                )
                made += 1
            targets &= stock | again | (top if paired and lap < last_lap else 0)
            while targets:
                card = targets & -targets
                targets ^= card
                before = card - 1
                if card & stock:
                    gone = melting & before
                    draws = count_bits(stock & before)
                    new_lap = lap
                else:
                    gone = melting | lazy & waste & before
                    draws = count_bits(stock) + 1 + count_bits(waste & before)
                    new_lap = lap + 1
                if paired:
                    gone |= 1 << 63 - leading_zeros(solid & before)
                scratch[made, 0] = talon ^ card ^ gone
                scratch[made, 1] = (
                    after
                    | trailing_zeros(card) << CURSOR_SHIFT
                    | new_lap << LAP_SHIFT
                    | cost + draws + 1 - open_stock << COST_SHIFT
                )
                made += 1

        for child in range(made):
            talon, fields = scratch[child, 0], scratch[child, 1]
            shape = fields & SHAPE_MASK
            cost = fields >> COST_SHIFT & COST_MASK
            if cost + facts[shape, TAKES] >= limit:
                continue
            clock = _clock(talon, fields)
            mixed = (talon ^ talon >> 29 ^ shape << 45) * 0x2545F4914F6CDD1D
            slot = (mixed >> 40 ^ mixed >> 20) & slots
            index = count
            while table[slot]:
                rival = table[slot] - 1
                rival_fields = children[rival, FIELDS]
                if children[rival, TALON] == talon and rival_fields & SHAPE_MASK == shape:
                    lead = clock - _clock(talon, rival_fields)
                    saving = timed * (cost - (rival_fields >> COST_SHIFT & COST_MASK) - lead)
                    if lead >= 0 and saving >= 0:
                        index = -1
                        break
                    if lead <= 0 and saving <= 0:
                        index = rival
                        break
                slot = slot + 1 & slots
            if index < 0:
                continue
            needed = moves_needed(
                facts, by_value, shape, talon, fields >> CURSOR_SHIFT & CURSOR_MASK, open_stock
            )
            if cost + needed >= limit:
                continue
            children[index, TALON] = talon
            children[index, FIELDS] = fields | parent << PARENT_SHIFT
            scores[index] = cost + needed + 3 * facts[shape, TAKES]
            if index == count:
                count += 1
                table[slot] = count
    return count
