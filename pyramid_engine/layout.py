"""A deck laid out for a variant, and the shuffle that makes one from a seed."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from pyramid_engine.cards import PACK, Card, parse_card
from pyramid_engine.errors import UnreadableError, quoted
from pyramid_engine.messages import Message, gettext_lazy, ngettext_lazy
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
        sentences = [_miscount(self.variant, len(self.deck))]
        if missing := wanted - held:
            sentences.append(_missing(missing))
        if extra := held - wanted:
            sentences.append(_too_many(extra))
        raise UnreadableError(*sentences)

    @classmethod
    def from_seed(cls, variant: Variant, seed: str) -> Self:
        """Shuffle by SHA-256, so that a seed gives the same deck for ever, in any language."""
        if not _SEED.fullmatch(seed):
            raise UnreadableError(
                gettext_lazy(
                    "%(text)s is not a seed: use 1 to 64 letters, digits, '_' or '-'.",
                    text=quoted(seed),
                )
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

    def rows(self) -> list[list[str]]:
        """The names of the pyramid's cards, from its apex."""
        places = map(self.variant.row_places, range(self.variant.rows))
        return [[str(self.deck[at]) for at in row] for row in places]

    def stock(self) -> list[str]:
        """The names of the stock's cards, in the order of drawing."""
        return self.names()[self.variant.pyramid_size :]


def seed_sha256(seed: str) -> str:
    """The hash that commits a live deal to its seed."""
    return hashlib.sha256(seed.encode()).hexdigest()


def _miscount(variant: Variant, held: int) -> Message:
    if held == variant.deck_size:
        return gettext_lazy("A card is repeated in place of another.")
    return ngettext_lazy(
        "%(variant)s needs %(count)s card, and this deck has %(held)s.",
        "%(variant)s needs %(count)s cards, and this deck has %(held)s.",
        variant.deck_size,
        variant=variant.name_message,
        held=held,
    )


def _missing(cards: Counter[Card]) -> Message:
    named, unnamed = _name_some(cards)
    if not unnamed:
        return gettext_lazy("Missing: %(cards)s.", cards=named)
    return ngettext_lazy(
        "Missing: %(cards)s and %(count)s more.",
        "Missing: %(cards)s and %(count)s more.",
        unnamed,
        cards=named,
    )


def _too_many(cards: Counter[Card]) -> Message:
    named, unnamed = _name_some(cards)
    if not unnamed:
        return gettext_lazy("Too many: %(cards)s.", cards=named)
    return ngettext_lazy(
        "Too many: %(cards)s and %(count)s more.",
        "Too many: %(cards)s and %(count)s more.",
        unnamed,
        cards=named,
    )


def _name_some(cards: Counter[Card]) -> tuple[str, int]:
    """The first few, and how many that leaves out."""
    names = [str(card) for card in cards]
    return " ".join(names[:_MOST_CARDS_NAMED]), len(names[_MOST_CARDS_NAMED:])
