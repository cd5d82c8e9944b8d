"""A position, and the rules that lead from one to the next."""

from itertools import combinations
from typing import NamedTuple

from pyramid_engine.cards import KING, Card
from pyramid_engine.errors import IllegalMoveError
from pyramid_engine.layout import Layout
from pyramid_engine.messages import gettext_lazy
from pyramid_engine.moves import Action, Move, Pile, Place, Take


class Position(NamedTuple):
    """Where every card lies. Cards are named by their index in the layout's deck."""

    layout: Layout
    pyramid: int
    """A bit for each pyramid place that still holds its card."""
    talon: tuple[int, ...]
    """The waste from its bottom, then the stock from its top. A redeal never reorders it."""
    drawn: int
    """How many cards of the talon are on the waste."""
    pass_number: int

    @classmethod
    def dealt(cls, layout: Layout) -> "Position":
        size = layout.variant.pyramid_size
        return cls(layout, (1 << size) - 1, tuple(range(size, len(layout.deck))), 0, 1)

    @property
    def waste(self) -> tuple[int, ...]:
        return self.talon[: self.drawn]

    @property
    def stock(self) -> tuple[int, ...]:
        return self.talon[self.drawn :]

    @property
    def won(self) -> bool:
        return self.pyramid == 0

    @property
    def cleared(self) -> int:
        """How many pyramid cards have gone."""
        return self.layout.variant.pyramid_size - self.pyramid.bit_count()

    def free_index(self, place: Place) -> int | None:
        """The deck index of the free card at a place, if there is one."""
        variant = self.layout.variant
        if isinstance(place, int):
            is_free = self.pyramid >> place & 1 and not self.pyramid & variant.covers[place]
            return place if is_free else None
        if place is Pile.WASTE:
            return self.talon[self.drawn - 1] if self.drawn else None
        in_play = variant.open_stock and self.drawn < len(self.talon)
        return self.talon[self.drawn] if in_play else None

    def free_cards(self) -> dict[Place, Card]:
        places: list[Place] = [*range(self.layout.variant.pyramid_size), *Pile]
        return {
            place: self.layout.deck[index]
            for place in places
            if (index := self.free_index(place)) is not None
        }

    def legal_moves(self) -> list[Move]:
        """Kings, then pairs, then the draw or redeal. Undo and rewind belong to a `Playthrough`."""
        if self.won:
            return []
        free = self.free_cards()
        moves: list[Move] = [Take((place,)) for place, card in free.items() if card.value == KING]
        moves += [
            Take((first, second))
            for first, second in combinations(free, 2)
            if free[first].value + free[second].value == KING
        ]
        if self.drawn < len(self.talon):
            moves.append(Action.DRAW)
        elif self.drawn and self.pass_number < self.layout.variant.passes:
            moves.append(Action.REDEAL)
        return moves

    def play(self, move: Move) -> "Position":
        """The position after a move, or `IllegalMoveError`, which never names an unseen card."""
        if self.won:
            raise IllegalMoveError(gettext_lazy("The pyramid is already cleared."))
        if isinstance(move, Take):
            return self._take(move)
        if move is Action.DRAW:
            return self._draw()
        if move is Action.REDEAL:
            return self._redeal()
        raise IllegalMoveError(gettext_lazy("A position alone has no history to take back."))

    def _draw(self) -> "Position":
        if self.drawn == len(self.talon):
            raise IllegalMoveError(gettext_lazy("The stock is empty."))
        return Position(self.layout, self.pyramid, self.talon, self.drawn + 1, self.pass_number)

    def _redeal(self) -> "Position":
        if self.drawn < len(self.talon):
            raise IllegalMoveError(gettext_lazy("A redeal needs an empty stock."))
        if not self.drawn:
            raise IllegalMoveError(
                gettext_lazy("The waste is empty, so there is nothing to redeal.")
            )
        if self.pass_number == self.layout.variant.passes:
            raise IllegalMoveError(gettext_lazy("No pass is left."))
        return Position(self.layout, self.pyramid, self.talon, 0, self.pass_number + 1)

    def _take(self, move: Take) -> "Position":
        if len(set(move.places)) < len(move.places):
            raise IllegalMoveError(gettext_lazy("A card cannot pair with itself."))
        indexes = []
        for place in move.places:
            index = self.free_index(place)
            if index is None:
                raise IllegalMoveError(
                    gettext_lazy("There is no free card at %(place)s.", place=place)
                )
            indexes.append(index)
        cards = [self.layout.deck[index] for index in indexes]
        if sum(card.value for card in cards) != KING:
            first, last = str(cards[0]), str(cards[-1])
            raise IllegalMoveError(
                gettext_lazy("%(card)s is not a King, so it needs a partner.", card=first)
                if len(cards) == 1
                else gettext_lazy("%(card)s and %(other)s do not total 13.", card=first, other=last)
            )
        return Position(
            self.layout,
            self.pyramid & ~sum(1 << index for index in indexes),
            tuple(index for index in self.talon if index not in indexes),
            self.drawn - (Pile.WASTE in move.places),
            self.pass_number,
        )
