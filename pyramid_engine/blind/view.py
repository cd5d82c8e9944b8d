"""What a player knows of a game."""

import hashlib
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from pyramid_engine.cards import PACK, Card
from pyramid_engine.layout import Layout
from pyramid_engine.moves import Take
from pyramid_engine.position import Position
from pyramid_engine.variants import Variant


@dataclass(frozen=True)
class View:
    """A `Position` without the cards that have never been turned up."""

    variant: Variant
    seen: tuple[Card, ...]
    """The start of the deck."""
    pyramid: int
    talon: tuple[int, ...]
    drawn: int
    pass_number: int

    @classmethod
    def of(cls, position: Position, seen: int) -> Self:
        layout, pyramid, talon, drawn, pass_number = position
        return cls(layout.variant, layout.deck[:seen], pyramid, talon, drawn, pass_number)

    @cached_property
    def unseen(self) -> tuple[Card, ...]:
        """Anyone can count which they are. They are given in the order of a new pack."""
        return tuple((Counter(PACK * self.variant.packs) - Counter(self.seen)).elements())

    @property
    def knows_stock(self) -> bool:
        return len({card.value for card in self.unseen}) <= 1

    @cached_property
    def imagined(self) -> Position:
        """A position that looks just like this, to try moves on."""
        layout = Layout(self.variant, self.seen + self.unseen)
        return Position(layout, self.pyramid, self.talon, self.drawn, self.pass_number)

    @property
    def is_dead_end(self) -> bool:
        """Whether the cards seen show that nothing more can be taken."""
        position = self.imagined
        if position.won or any(index >= len(self.seen) for index in position.stock):
            return False
        while moves := position.legal_moves():
            if isinstance(moves[0], Take):
                return False
            position = position.play(moves[0])
        return True

    def chance(self, purpose: str) -> bytes:
        """Random bytes that follow from the view alone, on any machine."""
        values = [card.value for card in self.seen]
        facts = (self.variant.key, values, self.pyramid, self.talon, self.drawn, self.pass_number)
        return hashlib.sha256(f"{purpose}:{facts}".encode()).digest()
