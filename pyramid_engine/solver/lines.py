"""Turn the search's outline of a win into moves, by playing it through the engine."""

from collections.abc import Iterable
from typing import NamedTuple

from pyramid_engine.moves import Action, Move, Pile, Place, take
from pyramid_engine.position import Position


class Step(NamedTuple):
    """A take, with its cards named by deck index, and the pass in which it is made."""

    cards: tuple[int, ...]
    pass_number: int


def play_out(position: Position, steps: Iterable[Step], kings: Iterable[int]) -> tuple[str, ...]:
    """Make the steps with the fewest draws between them, taking these Kings on sight.

    The engine plays every move, so a line that is illegal or does not win raises an error.
    """
    player = _Player(position, set(kings))
    for step in steps:
        while not player.try_step(step):
            stock_left = player.position.drawn < len(player.position.talon)
            player.play(Action.DRAW if stock_left else Action.REDEAL)
    if not player.position.won:
        raise RuntimeError("The solver's line does not clear the pyramid.")
    return tuple(map(str, player.moves))


class _Player:
    def __init__(self, position: Position, kings: set[int]) -> None:
        self.position = position
        self.moves: list[Move] = []
        self._kings = kings
        self._size = position.layout.variant.pyramid_size
        self._take_kings()

    def play(self, move: Move) -> None:
        self._make(move)
        self._take_kings()

    def try_step(self, step: Step) -> bool:
        if self.position.pass_number < step.pass_number:
            return False
        places = [place for card in step.cards if (place := self._free_place(card)) is not None]
        if len(places) < len(step.cards):
            return False
        self.play(take(*places))
        return True

    def _make(self, move: Move) -> None:
        self.position = self.position.play(move)
        self.moves.append(move)

    def _take_kings(self) -> None:
        for king in sorted(self._kings):
            if not self.position.won and (place := self._free_place(king)) is not None:
                self._kings.remove(king)
                self.play(take(place))
                return

    def _free_place(self, card: int) -> Place | None:
        places: tuple[Place, ...] = (card,) if card < self._size else (Pile.WASTE, Pile.STOCK)
        for place in places:
            if self.position.free_index(place) == card:
                return place
        return None
