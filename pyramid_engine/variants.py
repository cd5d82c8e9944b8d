"""The four rule sets."""

from dataclasses import dataclass
from functools import cached_property

from pyramid_engine.cards import PACK
from pyramid_engine.errors import UnreadableError, quoted
from pyramid_engine.messages import Message, gettext_lazy


@dataclass(frozen=True)
class Variant:
    key: str
    name: str
    rows: int
    packs: int
    passes: int
    open_stock: bool = False

    @property
    def name_message(self) -> Message:
        """Its name, to be translated with the message that holds it."""
        return Message(self.name, {}, context="variant")

    @cached_property
    def pyramid_size(self) -> int:
        return self.rows * (self.rows + 1) // 2

    @property
    def deck_size(self) -> int:
        return self.packs * len(PACK)

    @cached_property
    def covers(self) -> tuple[int, ...]:
        """For each pyramid place, a bit mask of the two places that rest on it."""
        return tuple(
            0b11 << (place + row + 1) if row < self.rows - 1 else 0
            for row in range(self.rows)
            for place in self.row_places(row)
        )

    @staticmethod
    def row_places(row: int) -> range:
        """The places of a row, counting rows from 0 at the apex."""
        first = row * (row + 1) // 2
        return range(first, first + row + 1)


CLASSIC = Variant("classic", "Pyramid", rows=7, packs=1, passes=3)
DOUBLE = Variant("double", "Double Pyramid", rows=9, packs=2, passes=3)
SINGLE = Variant("single", "One-Pass Pyramid", rows=7, packs=1, passes=1)
OPEN = Variant("open", "Open-Stock Pyramid", rows=7, packs=1, passes=3, open_stock=True)

VARIANTS = {variant.key: variant for variant in (CLASSIC, DOUBLE, SINGLE, OPEN)}


def parse_variant(key: str) -> Variant:
    try:
        return VARIANTS[key]
    except KeyError:
        raise UnreadableError(
            gettext_lazy(
                "%(text)s is not a variant: choose %(variants)s.",
                text=quoted(key),
                variants=", ".join(VARIANTS),
            )
        ) from None
