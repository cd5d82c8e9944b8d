"""A lower bound on the moves still needed. It must never be too high, or proofs are false."""

from pyramid_engine.cards import KING
from pyramid_engine.solver.native import count_bits, from_bit, helper
from pyramid_engine.solver.nodes import NEVER
from pyramid_engine.solver.survey import TAKES, Survey


@helper
def moves_needed(survey: Survey, shape: int, talon: int, cursor: int) -> int:
    """The bound, less the pyramid's Kings; `NEVER` if the talon lacks a card that is needed."""
    stock = from_bit(talon, cursor)
    # Even with the whole waste to hand, the stock must be turned as far as the last card needed.
    turned = 0
    for value in range(1, KING):
        lacking = survey.needs[shape, value] - count_bits((talon ^ stock) & survey.by_value[value])
        if lacking > 0:
            cards = stock & survey.by_value[value]
            for _ in range(lacking - 1):
                cards &= cards - 1
            if not cards:
                return NEVER
            turned |= stock & (cards ^ (cards - 1))
    takes: int = survey.needs[shape, TAKES] + 0
    if not survey.open_stock:
        return takes + count_bits(turned)

    # Taking from an open stock turns it too, so count only the takes that those cards cannot make.
    # Turning one more card costs a move, and spares at most one of them.
    moves = count_bits(turned)
    for low in range(1, KING // 2 + 1):
        high = KING - low
        moves += max(
            0,
            survey.holds[shape, low] - count_bits(turned & survey.by_value[high]),
            survey.holds[shape, high] - count_bits(turned & survey.by_value[low]),
        )
    return max(takes, moves)
