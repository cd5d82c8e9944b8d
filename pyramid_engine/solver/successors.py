"""The steps from a node. A step is one take, with the draws and the redeal that lead up to it.

The stock's Kings are not steps, and are never branched on. In an open stock, taking one costs
the same as drawing it, so it goes when it is passed. Otherwise it stays, and when play comes to it
a second time, that move is charged as if it had been taken at first sight.
"""

from pyramid_engine.cards import KING
from pyramid_engine.solver.native import count_bits, from_bit, helper, highest_bit, trailing_zeros
from pyramid_engine.solver.nodes import (
    FIELDS,
    TALON,
    Nodes,
    cost_of,
    cursor_of,
    lap_of,
    pack,
    shape_of,
)
from pyramid_engine.solver.survey import Survey

MOST_SUCCESSORS = 256
"""Nine free cards with eight partners each, their pairs and the Kings come to under half this."""


@helper
def successors(survey: Survey, talon: int, fields: int, out: Nodes) -> int:
    """Write a node's successors to `out`, and return how many there are."""
    shape = shape_of(fields)
    free, values = survey.free, survey.values
    made = 0
    for diagonal in range(free.shape[1]):
        if free[shape, diagonal] < 0:
            continue
        partner = KING - values[free[shape, diagonal]]
        rest = survey.without[shape, diagonal]
        for other in range(diagonal):
            if free[shape, other] >= 0 and values[free[shape, other]] == partner:
                after = survey.settled[survey.without[rest, other]] + 0
                out[made, TALON] = talon
                out[made, FIELDS] = pack(
                    after, cursor_of(fields), lap_of(fields), cost_of(fields) + 1
                )
                made += 1
        cards = talon & survey.by_value[partner]
        made = _take_each(survey, talon, fields, cards, survey.settled[rest] + 0, 0, out, made)

    # What is left leaves the pyramid as it is: a King that was on the waste at the root,
    # or the top of an open stock with the top of the waste.
    solid = talon & ~survey.stock_kings
    seconds = 0
    if survey.open_stock:
        for value in range(1, KING):
            # The carry runs through the gaps, from each card of this value to the next card.
            following = ((solid & survey.by_value[value]) << 1) + ~solid
            seconds |= following & solid & survey.by_value[KING - value]
    cards = seconds | solid & survey.by_value[KING]
    return _take_each(survey, talon, fields, cards, shape, seconds, out, made)


@helper
def _take_each(
    survey: Survey,
    talon: int,
    fields: int,
    cards: int,
    shape: int,
    seconds: int,
    out: Nodes,
    made: int,
) -> int:
    """Reach each of these talon cards by the shortest way, and take it, leaving this shape.

    Those among `seconds` take the card before them along.
    """
    cursor, lap, cost = cursor_of(fields), lap_of(fields), cost_of(fields)
    kings = talon & survey.stock_kings
    stock = from_bit(talon, cursor)
    waste = talon ^ stock

    top = highest_bit(waste & ~kings)
    if cards & top & ~seconds:
        kings_above = waste & -2 * top
        out[made, TALON] = talon ^ top ^ kings_above
        out[made, FIELDS] = pack(shape, cursor, lap, cost + 1 + count_bits(kings_above))
        made += 1
        if not kings_above:  # Otherwise, going round may be quicker than taking those Kings.
            cards ^= top

    if lap == survey.last_lap:
        cards &= stock
    passed_for_good = kings & stock if survey.open_stock or lap else 0
    while cards:
        card = cards & -cards
        cards ^= card
        before = card - 1
        if card & stock:
            gone, moves, redeals = passed_for_good & before, count_bits(stock & before), 0
        else:
            gone, redeals = passed_for_good | kings & before, 1
            moves = count_bits(stock) + 1 + count_bits(waste & before)
        moves += 1 if survey.open_stock else 2
        if card & seconds:
            gone |= highest_bit(talon & ~kings & before)
        out[made, TALON] = talon ^ card ^ gone
        out[made, FIELDS] = pack(shape, trailing_zeros(card), lap + redeals, cost + moves)
        made += 1
    return made
