"""The course of a game: every position that its log visits, and the moves between them."""

from collections.abc import Sequence
from typing import NamedTuple

from pyramid_engine.layout import Layout
from pyramid_engine.moves import Action, parse_move
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.position import Position


class Play(NamedTuple):
    """A move that counts: anything but an undo or a rewind."""

    step: int
    """Its index in the log."""
    number: int
    """The move count after it."""
    move: str
    before: int
    after: int
    seen: int
    """The player chose it knowing `deck[:seen]`."""


class Course:
    """Positions are numbered as they are first met. One met again keeps its number."""

    def __init__(self, layout: Layout, log: Sequence[str]) -> None:
        playthrough = Playthrough(layout)
        self.layout = layout
        self.numbers: dict[Position, int] = {playthrough.position: 0}
        self.visits = [(0, 0)]
        """The position's number and the move count, at the deal and after each entry of the log."""
        self.plays: list[Play] = []
        self.in_force: list[Play] = []
        """The plays that were never taken back."""
        self.looks: set[Play] = set()
        """Draws and redeals that were taken back with nothing taken since: a look at the stock."""
        last_take = -1
        for step, move in enumerate(log):
            before, seen = self.end, playthrough.seen
            playthrough.play(parse_move(move))
            after = self.numbers.setdefault(playthrough.position, len(self.numbers))
            self.visits.append((after, playthrough.move_count))
            if move in (Action.UNDO, Action.REWIND):
                kept = len(playthrough.history) - 1
                self.looks.update(play for play in self.in_force[kept:] if play.step > last_take)
                del self.in_force[kept:]
            else:
                self.plays.append(Play(step, playthrough.move_count, move, before, after, seen))
                self.in_force.append(self.plays[-1])
                last_take = last_take if move in (Action.DRAW, Action.REDEAL) else step
        self.positions = list(self.numbers)

    @property
    def end(self) -> int:
        return self.visits[-1][0]

    @property
    def main_line(self) -> list[int]:
        """The positions from the deal to the end, without those that were taken back."""
        return [0, *(play.after for play in self.in_force)]
