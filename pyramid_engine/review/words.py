"""Cards and moves in words, as the table says them."""

from collections.abc import Sequence

from pyramid_engine.cards import Card
from pyramid_engine.moves import Action, Pile
from pyramid_engine.position import Position
from pyramid_engine.review.lines import positions_along
from pyramid_engine.review.mistakes import cards_taken

_RANKS = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}
_SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
_NUMBERS = "no one two three four five six seven eight nine".split()
_PILES = {Pile.WASTE: "on the waste", Pile.STOCK: "on the stock"}


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def rank_name(value: int) -> str:
    return _RANKS.get(value, str(value))


def ranks_counted(count: int, value: int) -> str:
    """Such as "two 8s": figures for both would run together."""
    return f"{_NUMBERS[count]} {rank_name(value)}{'' if count == 1 else 's'}"


def card_name(card: Card) -> str:
    return f"{rank_name(card.value)} of {_SUITS[card.suit]}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def where_in_pyramid(position: Position, places: Sequence[int]) -> str:
    """Such as "in rows two and five", counting from the apex."""
    if list(places) == [0]:
        return "at the apex"
    variant = position.layout.variant
    rows = [
        _NUMBERS[row + 1]
        for row in range(variant.rows)
        if any(place in variant.row_places(row) for place in places)
    ]
    return f"in {'row' if len(rows) == 1 else 'rows'} {listed(rows)}"


def located(position: Position, index: int) -> str:
    """A card, and where it lies."""
    name = f"the {card_name(position.layout.deck[index])}"
    if index < position.layout.variant.pyramid_size:
        return f"{name} {where_in_pyramid(position, [index])}"
    for pile, where in _PILES.items():
        if position.free_index(pile) == index:
            return f"{name} {where}"
    return f"{name} in the {'waste' if index in position.waste else 'stock'}"


def instruction(position: Position, moves: Sequence[str]) -> str:
    """Such as "Take the King of clubs in row seven, then draw a card."."""
    steps = zip(positions_along(position, moves), moves, strict=False)
    return sentence(", then ".join(_step(before, move) for before, move in steps))


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _step(position: Position, move: str) -> str:
    if move == Action.DRAW:
        return "draw a card"
    if move == Action.REDEAL:
        return "redeal"
    return f"take {' with '.join(located(position, at) for at in cards_taken(position, move))}"
