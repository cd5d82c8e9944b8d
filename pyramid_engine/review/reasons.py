"""Why a move went wrong, where there is a simple reason."""

from typing import Literal, TypedDict

from pyramid_engine.moves import Action, Pile
from pyramid_engine.review.choices import Choice
from pyramid_engine.review.lines import Line, cards_taken, positions_along
from pyramid_engine.review.whereabouts import LocatedCard, locate_card


class TooFewPartners(TypedDict):
    code: Literal["too_few_partners"]
    cards: list[LocatedCard]
    partners: int
    has_useless_partners: bool


class PassedOver(TypedDict):
    """A draw or a redeal came before the card, or either card, on top of the piles was played."""

    code: Literal["passed_over"]
    cards: list[LocatedCard]
    is_last_pass: bool


class KeepsCard(TypedDict):
    code: Literal["keeps_card"]
    card: str
    partner: LocatedCard


class NeedlessTake(TypedDict):
    """The move took cards from the piles alone, and the better line never needs them."""

    code: Literal["needless_take"]


Reason = TooFewPartners | PassedOver
Gain = KeepsCard | NeedlessTake


def why_lost(choice: Choice, *, lost_the_deal: bool) -> Reason | None:
    if shortage := choice.shortage:
        return TooFewPartners(
            code="too_few_partners",
            cards=[locate_card(choice.position, place) for place in shortage.places],
            partners=shortage.partners,
            has_useless_partners=shortage.has_useless_partners,
        )
    return _passed_over(choice) if lost_the_deal else None


def what_win_gains(choice: Choice, line: Line, told: int) -> Gain | None:
    """The other use that a win has for a card that the move spent, unless its `told` moves say."""
    position = choice.position
    spent = cards_taken(position, choice.play.move)
    steps = list(zip(positions_along(position, line), line, strict=False))
    for at, (before, move) in enumerate(steps):
        cards = cards_taken(before, move)
        kept = [card for card in cards if card in spent]
        if len(kept) == 1 and len(cards) == 2:
            if at < told:
                return None  # The better move shows it itself.
            partner = locate_card(position, next(card for card in cards if card not in kept))
            return KeepsCard(
                code="keeps_card", card=str(position.layout.deck[kept[0]]), partner=partner
            )
    size = position.layout.variant.pyramid_size
    taken = {card for before, move in steps for card in cards_taken(before, move)}
    if spent and min(spent) >= size and taken.isdisjoint(spent):
        return NeedlessTake(code="needless_take")
    return None


def _passed_over(choice: Choice) -> PassedOver | None:
    """Takes within the pyramid keep through a draw or a redeal. So if one of those loses, every
    win began by playing a card from the piles."""
    position = choice.position
    on_top = [at for pile in Pile if (at := position.free_index(pile)) is not None]
    if choice.play.move not in (Action.DRAW, Action.REDEAL) or not on_top:
        return None
    return PassedOver(
        code="passed_over",
        cards=[locate_card(position, at) for at in on_top],
        is_last_pass=position.pass_number == position.layout.variant.passes,
    )
