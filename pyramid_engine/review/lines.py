"""Lines of play: following one, telling one, and the wins that are already known."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from pyramid_engine.errors import IllegalMoveError
from pyramid_engine.moves import Action, Take, parse_move
from pyramid_engine.position import Position

Line = tuple[str, ...]


class KnownLines:
    """For every position on a line of one deal, the shortest way on that any of them gives."""

    def __init__(self) -> None:
        self._rest: dict[Position, Line] = {}

    def add(self, position: Position, line: Sequence[str]) -> None:
        """The engine replays the line, and one that does not win is left out."""
        positions = positions_along(position, line)
        if not positions[-1].won:
            return
        rest: Line = ()
        for before, move in zip(positions[-2::-1], reversed(line), strict=True):
            rest, rival = (move, *rest), self.get(before)
            if rival is not None and len(rival) <= len(rest):
                rest = rival
            self._rest[before] = rest

    def get(self, position: Position) -> Line | None:
        return () if position.won else self._rest.get(position)


def positions_along(position: Position, line: Iterable[str]) -> list[Position]:
    """This position, and the one after each move."""
    positions = [position]
    for move in line:
        positions.append(positions[-1].play(parse_move(move)))
    return positions


def moves_in_force(log: Iterable[str]) -> Line:
    """The way from the deal to the end of a log, without what was taken back."""
    moves: list[str] = []
    for move in log:
        if move == Action.UNDO:
            moves.pop()
        elif move == Action.REWIND:
            moves.clear()
        else:
            moves.append(move)
    return tuple(moves)


def cards_taken(position: Position, move: str) -> list[int]:
    """Their deck indexes: none for a draw or a redeal."""
    parsed = parse_move(move)
    places = parsed.places if isinstance(parsed, Take) else ()
    return [index for place in places if (index := position.free_index(place)) is not None]


def would_keep(position: Position, move: str, spent: Iterable[int]) -> bool:
    """Whether a move could as well be played after another, which takes the `spent` cards."""
    cards = cards_taken(position, move)
    is_in_pyramid = bool(cards) and max(cards) < position.layout.variant.pyramid_size
    return is_in_pyramid and set(spent).isdisjoint(cards)


def point_first(position: Position, line: Line, played: str) -> tuple[Line, int]:
    """Reorder a line so that it parts from the move played at once, and say how many moves do so.

    A line may open with takes in the pyramid that would have kept, and naming those would not tell
    the player what went wrong.
    """
    spent = cards_taken(position, played)
    point = 0
    for before, move in zip(positions_along(position, line), line[:-1], strict=False):
        if not would_keep(before, move, spent):
            break
        point += 1
    for at in reversed(range(point)):
        put_off = (*line[:at], *line[at + 1 : point + 1], line[at], *line[point + 1 :])
        with suppress(IllegalMoveError):
            positions_along(position, put_off)
            line, point = put_off, point - 1
    return line, point + 1
