"""A deck laid out for a variant, and the shuffle that makes one from a seed."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from pyramid_engine.cards import PACK, Card, parse_card
from pyramid_engine.errors import UnreadableError, quoted
from pyramid_engine.variants import Variant

_SEED = re.compile(r"[A-Za-z0-9_-]{1,64}")
_MOST_CARDS_NAMED = 8


@dataclass(frozen=True, slots=True)
class Layout:
    """The pyramid from its apex, row by row, then the stock, next card first."""

    variant: Variant
    deck: tuple[Card, ...]

    def __post_init__(self) -> None:
        held, wanted = Counter(self.deck), Counter(PACK * self.variant.packs)
        if held == wanted:
            return
        faults = [
            f"{label}: {_name_some(cards)}."
            for label, cards in (("Missing", wanted - held), ("Too many", held - wanted))
            if cards
        ]
        raise UnreadableError(
            f"{self.variant.name} needs {self.variant.deck_size} cards, and this deck has "
            f"{len(self.deck)}. {' '.join(faults)}"
        )

    @classmethod
    def from_seed(cls, variant: Variant, seed: str) -> Self:
        """Shuffle by SHA-256, so that a seed gives the same deck for ever, in any language."""
        if not _SEED.fullmatch(seed):
            raise UnreadableError(
                f"{quoted(seed)} is not a seed: use 1 to 64 letters, digits, '_' or '-'."
            )
        cards = PACK * variant.packs
        order = sorted(
            range(len(cards)), key=lambda index: hashlib.sha256(f"{seed}:{index}".encode()).digest()
        )
        return cls(variant, tuple(cards[index] for index in order))

    @classmethod
    def from_names(cls, variant: Variant, names: Iterable[str]) -> Self:
        return cls(variant, tuple(map(parse_card, names)))

    def names(self) -> list[str]:
        return [str(card) for card in self.deck]


def seed_sha256(seed: str) -> str:
    """The hash that commits a live deal to its seed."""
    return hashlib.sha256(seed.encode()).hexdigest()


def _name_some(cards: Counter[Card]) -> str:
    names = [str(card) for card in cards]
    unnamed = len(names) - _MOST_CARDS_NAMED
    return " ".join(names[:_MOST_CARDS_NAMED]) + (f" and {unnamed} more" if unnamed > 0 else "")
