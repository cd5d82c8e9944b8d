"""One player's way through a deal: the log, undo and rewind, and the cards seen so far."""

from collections.abc import Iterable
from typing import Self

from pyramid_engine.errors import IllegalMoveError
from pyramid_engine.layout import Layout
from pyramid_engine.messages import gettext_lazy
from pyramid_engine.moves import Action, Move, Pile, parse_move
from pyramid_engine.position import Position


class Playthrough:
    __slots__ = ("history", "log", "move_count", "seen")

    def __init__(self, layout: Layout) -> None:
        self.history = [Position.dealt(layout)]
        """The positions from the deal to now, without those that were taken back."""
        self.log: list[Move] = []
        self.move_count = 0
        """Every draw, redeal, King and pair, undone or not."""
        self.seen = layout.variant.pyramid_size
        """The stock turns up in deck order, so the cards seen are always `deck[:seen]`."""
        self._look()

    @classmethod
    def replay(cls, layout: Layout, moves: Iterable[str]) -> Self:
        playthrough = cls(layout)
        for move in moves:
            playthrough.play(parse_move(move))
        return playthrough

    @property
    def position(self) -> Position:
        return self.history[-1]

    def play(self, move: Move) -> None:
        """Play a move, or raise `IllegalMoveError` and change nothing."""
        if self.position.won:
            raise IllegalMoveError(gettext_lazy("The pyramid is already cleared."))
        if move is Action.UNDO:
            if len(self.history) == 1:
                raise IllegalMoveError(gettext_lazy("There is no move to take back."))
            self.history.pop()
        elif move is Action.REWIND:
            del self.history[1:]
        else:
            self.history.append(self.position.play(move))
            self.move_count += 1
            self._look()
        self.log.append(move)

    def _look(self) -> None:
        position = self.position
        for pile in (Pile.WASTE, Pile.STOCK):
            index = position.free_index(pile)
            if index is not None and index >= self.seen:
                self.seen = index + 1
