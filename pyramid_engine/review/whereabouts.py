"""Cards and moves with where they lay, so that a report can be worded without its deck."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from pyramid_engine.moves import Pile
from pyramid_engine.position import Position
from pyramid_engine.review.lines import cards_taken, positions_along

InTalon = Literal["waste_top", "stock_top", "waste", "stock"]


class LocatedCard(TypedDict):
    card: str
    where: int | InTalon
    """A number is a row of the pyramid, from 1 at the apex."""
    side: NotRequired[Literal["left", "right"]]
    """Of its twin from the other pack, if that lies in the same row."""


class LocatedMove(TypedDict):
    move: str
    cards: list[LocatedCard]
    """Empty for a draw or a redeal."""


def locate_card(position: Position, index: int) -> LocatedCard:
    deck, where = position.layout.deck, _where(position, index)
    located = LocatedCard(card=str(deck[index]), where=where)
    for place in position.layout.variant.row_places(where - 1) if isinstance(where, int) else ():
        if place != index and deck[place] == deck[index] and position.pyramid >> place & 1:
            located["side"] = "left" if index < place else "right"
    return located


def locate_moves(position: Position, moves: Sequence[str]) -> list[LocatedMove]:
    return [
        LocatedMove(move=move, cards=[locate_card(before, at) for at in cards_taken(before, move)])
        for before, move in zip(positions_along(position, moves), moves, strict=False)
    ]


def _where(position: Position, index: int) -> int | InTalon:
    variant = position.layout.variant
    for row in range(variant.rows):
        if index in variant.row_places(row):
            return row + 1
    if index == position.free_index(Pile.WASTE):
        return "waste_top"
    if index == position.free_index(Pile.STOCK):
        return "stock_top"
    return "waste" if index in position.waste else "stock"
