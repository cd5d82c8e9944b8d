"""Moves in words, for someone who follows them with real cards."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from pyramid_engine.moves import Action, Move, Pile, Place, Take, parse_move
from pyramid_engine.position import Position


def steps(position: Position, moves: Iterable[str]) -> Iterator[str]:
    """A line for each move, numbered as the table counts them. A run of draws is one line."""
    played = 0
    for move, run in groupby(map(parse_move, moves)):
        repeats = len(list(run))
        for count in [repeats] if move is Action.DRAW else [1] * repeats:
            before = position
            for _ in range(count):
                position = position.play(move)
            numbers = f"{played + 1}-{played + count}" if count > 1 else str(played + 1)
            played += count
            yield f"{numbers:>9}  {_in_words(move, before, position)}"


def _in_words(move: Move, before: Position, after: Position) -> str:
    if isinstance(move, Take):
        cards = before.free_cards()
        named = (f"{cards[place]} ({_whereabouts(before, place)})" for place in move.places)
        return f"Take {' and '.join(named)}."
    if move is Action.REDEAL:
        return f"Redeal, to begin pass {after.pass_number}."
    drawn = counted(after.drawn - before.drawn, "card")
    return f"Draw {drawn}, leaving {after.free_cards()[Pile.WASTE]} on the waste."


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _whereabouts(position: Position, place: Place) -> str:
    if isinstance(place, Pile):
        return place.name.lower()
    variant = position.layout.variant
    row = next(row for row in range(variant.rows) if place in variant.row_places(row))
    return f"row {row + 1}, card {variant.row_places(row).index(place) + 1}"
