"""Winning lines that are already known, looked up by position."""

from collections.abc import Iterable, Sequence

from pyramid_engine.moves import Action, parse_move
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
