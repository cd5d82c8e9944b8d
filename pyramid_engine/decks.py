"""The one reader of what people give `solve` or paste on the site: deck text, or records."""

import re
from typing import NamedTuple

from pyramid_engine.decktext import read_decks
from pyramid_engine.layout import Layout
from pyramid_engine.messages import gettext_lazy
from pyramid_engine.position import Position
from pyramid_engine.records import IllegalRecordError, read_records
from pyramid_engine.variants import Variant

_JSON_OPENING = re.compile(r"[\s\ufeff\[]*\{")
# Braces alone make no record: they may be around a list of cards.
_RECORD_KEY = re.compile(r'"(?:format|variant|moves)"')
_COMMENT_OR_FENCE = re.compile(r"^[ \t\ufeff]*(?:#|//|```)[^\r\n]*", re.MULTILINE)


class ReadDeck(NamedTuple):
    position: Position
    moves: tuple[str, ...] = ()
    """Those of a record, which led to the position."""


def read_any(variant: Variant, text: str) -> list[ReadDeck]:
    """Each deck as dealt, or each record, in its own variant, after its moves.

    Raises an `UnreadableError`, or an `IllegalRecordError`.
    """
    bare = _COMMENT_OR_FENCE.sub("", text)
    if not (_JSON_OPENING.match(bare) and _RECORD_KEY.search(bare)):
        return [ReadDeck(Position.dealt(layout)) for layout in read_decks(variant, text)]
    replayed = []
    for number, record in enumerate(read_records(bare), start=1):
        try:
            replayed.append(ReadDeck(record.replay().position, record.moves))
        except IllegalRecordError as error:
            message = gettext_lazy(
                "Record %(number)s is illegal at move %(move)s.", number=number, move=error.at + 1
            )
            raise IllegalRecordError(error.at, message, *error.sentences) from error
    return replayed


def as_text(layout: Layout) -> str:
    """Deck text: a triangle, and the stock below it."""
    variant = layout.variant
    rows = [
        "  " * (variant.rows - number) + "  ".join(row)
        for number, row in enumerate(layout.rows(), start=1)
    ]
    return "\n".join([*rows, "", f"Stock: {' '.join(layout.stock())}"])
