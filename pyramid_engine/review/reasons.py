"""Why a move went wrong, where there is a simple reason."""

from collections import Counter
from random import Random
from typing import Literal, TypedDict

from pyramid_engine.layout import Layout
from pyramid_engine.moves import Action, Pile
from pyramid_engine.position import Position
from pyramid_engine.review.choices import Choice
from pyramid_engine.review.lines import Line, cards_taken, positions_along
from pyramid_engine.review.whereabouts import LocatedCard, locate_card

_ORDERS, _WIDTH = 12, 128

KeepsCode = Literal["keeps_card", "often_keeps_card"]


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
    code: KeepsCode
    card: str
    partner: LocatedCard


class NeedlessTake(TypedDict):
    """The move took cards from the piles alone, and the better line never needs them."""

    code: Literal["needless_take"]


class PairKeeps(TypedDict):
    """The move took a pair within the pyramid, which a draw would have left there."""

    code: Literal["pair_keeps"]


Reason = TooFewPartners | PassedOver
Gain = KeepsCard | NeedlessTake | PairKeeps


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
    if _other_uses(position, spent, line[:told]):
        return None
    if uses := _other_uses(position, spent, line):
        return _keeps("keeps_card", position, *uses[0])
    taken = {card for cards in _takes(position, line) for card in cards}
    return _needless(position, spent) if taken.isdisjoint(spent) else None


def what_wins_often_gain(choice: Choice, better: Line) -> Gain | None:
    """The same, for all that the player could tell: over wins in other orders of the stock."""
    position = choice.position
    spent = cards_taken(position, choice.play.move)
    if not spent or _other_uses(position, spent, better):
        return None
    wins = _imagined_wins(choice, better)
    uses = Counter(use for start, line in wins for use in _other_uses(start, spent, line))
    size = position.layout.variant.pyramid_size
    for (card, partner), times in uses.most_common():
        if partner < size and 3 * times >= len(wins):
            return _keeps("often_keeps_card", position, card, partner)
    if max(spent) < size and better == (Action.DRAW,):
        return PairKeeps(code="pair_keeps")
    return _needless(position, spent)


def _imagined_wins(choice: Choice, better: Line) -> list[tuple[Position, Line]]:
    from pyramid_engine.solver.search import short_win

    view, wins = choice.view, []
    dice = Random(view.chance("gain"))
    for _ in range(_ORDERS):
        deck = (*view.seen, *sorted(view.unseen, key=lambda _: dice.random()))
        start = view.imagined._replace(layout=Layout(view.variant, deck))
        if rest := short_win(positions_along(start, better)[-1], _WIDTH):
            wins.append((start, better + rest))
    return wins


def _takes(position: Position, line: Line) -> list[list[int]]:
    return list(map(cards_taken, positions_along(position, line), line))


def _other_uses(position: Position, spent: list[int], line: Line) -> list[tuple[int, int]]:
    """Each spent card that the line pairs otherwise, with its partner there."""
    pairs = [cards for cards in _takes(position, line) if len(cards) == 2]
    return [
        (card, partner)
        for pair in pairs
        for card, partner in (pair, pair[::-1])
        if card in spent and partner not in spent
    ]


def _keeps(code: KeepsCode, position: Position, card: int, partner: int) -> KeepsCard:
    name = str(position.layout.deck[card])
    return KeepsCard(code=code, card=name, partner=locate_card(position, partner))


def _needless(position: Position, spent: list[int]) -> NeedlessTake | None:
    is_from_piles = bool(spent) and min(spent) >= position.layout.variant.pyramid_size
    return NeedlessTake(code="needless_take") if is_from_piles else None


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
