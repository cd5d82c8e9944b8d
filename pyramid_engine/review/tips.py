"""The rule of thumb that would have led from a poor move to the better one."""

from enum import StrEnum

from pyramid_engine.review.choices import Choice
from pyramid_engine.review.lines import Line, cards_taken, positions_along


class Tip(StrEnum):
    COUNT_PARTNERS = "count_partners"
    """The move spent a partner that counting shows is needed."""
    PYRAMID_FIRST = "pyramid_first"
    """It took a card with one from the piles, though its partner in the pyramid was better."""
    CHOOSE_PARTNER = "choose_partner"
    """One of its cards had a better partner on offer."""
    LET_IT_WAIT = "let_it_wait"
    """Its pair was better left alone."""
    ONLY_THE_PYRAMID = "only_the_pyramid"
    """It took cards from the piles alone."""
    USE_THE_WASTE = "use_the_waste"
    """It was a draw, over a card that should have been played."""
    UNCOVER_FIRST = "uncover_first"
    """It was a draw, when a take in the pyramid would have uncovered something to play."""


def tip_for(choice: Choice, better: Line) -> Tip:
    position, size = choice.position, choice.position.layout.variant.pyramid_size
    spent = set(cards_taken(position, choice.play.move))
    instead = set(cards_taken(positions_along(position, better)[-2], better[-1]))
    is_in_pyramid = max(instead, default=size) < size
    if choice.shortage:
        return Tip.COUNT_PARTNERS
    if not spent:
        return Tip.UNCOVER_FIRST if len(better) > 1 or is_in_pyramid else Tip.USE_THE_WASTE
    if min(spent) >= size:
        return Tip.ONLY_THE_PYRAMID
    if spent.isdisjoint(instead):
        return Tip.LET_IT_WAIT
    return Tip.PYRAMID_FIRST if is_in_pyramid and max(spent) >= size else Tip.CHOOSE_PARTNER
