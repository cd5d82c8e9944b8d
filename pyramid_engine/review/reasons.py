"""Why a move was a mistake, where one sentence can say it."""

from itertools import combinations
from typing import NamedTuple

from pyramid_engine.cards import KING
from pyramid_engine.moves import Action, Pile, parse_move
from pyramid_engine.position import Position
from pyramid_engine.review import words
from pyramid_engine.review.lines import positions_along
from pyramid_engine.review.mistakes import Mistake, cards_taken
from pyramid_engine.variants import Variant


class Shortage(NamedTuple):
    """Pyramid cards of one value that have fewer partners between them than they need."""

    places: tuple[int, ...]
    partners: int
    has_useless_partners: bool
    """Others of the partners' value are left, but each covers these cards or lies under them."""


def find_shortage(position: Position) -> Shortage | None:
    """It proves the loss by counting alone, whatever the order of the stock."""
    variant, deck = position.layout.variant, position.layout.deck
    pyramid = [place for place in range(variant.pyramid_size) if position.pyramid >> place & 1]
    for size in range(1, 4 * variant.packs + 1):
        for value in range(1, KING):
            others = [at for at in (*pyramid, *position.talon) if deck[at].value == KING - value]
            for places in combinations([at for at in pyramid if deck[at].value == value], size):
                partners = sum(
                    any(not _in_each_others_way(variant, place, other) for place in places)
                    for other in others
                )
                if partners < size:
                    return Shortage(places, partners, partners < len(others))
    return None


def shortage_after(mistake: Mistake) -> Shortage | None:
    return find_shortage(mistake.position.play(parse_move(mistake.play.move)))


def why_lost(mistake: Mistake) -> str:
    """Empty where there is no simple reason."""
    if mistake.cost is not None:
        return ""
    if shortage := shortage_after(mistake):
        return _shortage_in_words(mistake.position, shortage)
    return _missed_waste_card(mistake)


def what_better_gains(mistake: Mistake) -> str:
    """The other use that the better line has for a card that the move spent."""
    position, line = mistake.position, mistake.line
    spent = cards_taken(position, mistake.play.move)
    steps = list(zip(positions_along(position, line), line, strict=False))
    for at, (before, move) in enumerate(steps):
        cards = cards_taken(before, move)
        kept = [card for card in cards if card in spent]
        if len(kept) == 1 and len(cards) == 2:
            if at < len(mistake.better):
                return ""  # The better move says so itself.
            name = words.card_name(position.layout.deck[kept[0]])
            partner = words.located(position, next(card for card in cards if card not in kept))
            return f"That keeps the {name} for {partner}."
    size = position.layout.variant.pyramid_size
    taken = {card for before, move in steps for card in cards_taken(before, move)}
    if spent and min(spent) >= size and taken.isdisjoint(spent):
        return "Only the pyramid has to be cleared."
    return ""


def _shortage_in_words(position: Position, shortage: Shortage) -> str:
    value = position.layout.deck[shortage.places[0]].value
    partner = words.rank_name(KING - value)
    if len(shortage.places) == 1:
        needy = words.located(position, shortage.places[0])
        reason = f"That was the last {partner} that could take {needy}."
        aside = f" Any other {partner} covers it or lies under it."
    else:
        left = words.ranks_counted(shortage.partners, KING - value)
        needy = words.ranks_counted(len(shortage.places), value)
        rows = words.where_in_pyramid(position, shortage.places)
        reason = f"That left only {left} that could take the {needy} {rows}."
        aside = f" Any other {partner} covers them or lies under them."
    return reason + (aside if shortage.has_useless_partners else "")


def _missed_waste_card(mistake: Mistake) -> str:
    """Takes within the pyramid keep through a draw or a redeal. So if one of those loses, every
    win began by playing a card from the piles."""
    position = mistake.position
    if mistake.play.move not in (Action.DRAW, Action.REDEAL):
        return ""
    on_top = [at for pile in Pile if (at := position.free_index(pile)) is not None]
    cards = " or ".join(words.located(position, at) for at in on_top)
    reason = words.sentence(f"{cards} had to be played first")
    is_last_pass = position.pass_number == position.layout.variant.passes
    return f"{reason} No redeal was left to bring it back." if is_last_pass else reason


def _in_each_others_way(variant: Variant, first: int, second: int) -> bool:
    """Whether one must leave the pyramid before the other is free."""
    upper, lower = sorted((first, second))
    if lower >= variant.pyramid_size:
        return False
    covering = variant.covers[upper]
    for place in range(upper, lower):
        if covering >> place & 1:
            covering |= variant.covers[place]
    return bool(covering >> lower & 1)
