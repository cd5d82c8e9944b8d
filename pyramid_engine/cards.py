"""Cards and their notation."""

from typing import NamedTuple

from pyramid_engine.errors import UnreadableError, quoted
from pyramid_engine.messages import gettext_lazy

RANKS = "A23456789TJQK"
SUITS = "cdhs"
KING = 13


class Card(NamedTuple):
    value: int
    suit: str

    def __str__(self) -> str:
        return RANKS[self.value - 1] + self.suit


PACK = tuple(Card(value, suit) for suit in SUITS for value in range(1, KING + 1))
_BY_NAME = {str(card): card for card in PACK}


def parse_card(text: str) -> Card:
    """Read a card in strict notation, such as `Th`."""
    try:
        return _BY_NAME[text]
    except KeyError:
        raise UnreadableError(
            gettext_lazy(
                "%(text)s is not a card: write a rank (%(ranks)s) and a suit (%(suits)s).",
                text=quoted(text),
                ranks=RANKS,
                suits=SUITS,
            )
        ) from None
