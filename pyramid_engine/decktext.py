"""Decks as people type, paste and save them. docs/deck-text.md has the forms.

Every deck must come out as exactly its variant's cards, so passing over a title can never change a
deck. What could change one unnoticed is the order, and labels and row lengths are checked for it.
"""

import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from charset_normalizer import from_bytes

from pyramid_engine.cards import PACK, Card, parse_card
from pyramid_engine.errors import UnreadableError, quoted
from pyramid_engine.layout import Layout
from pyramid_engine.messages import Message, gettext_lazy, ngettext_lazy
from pyramid_engine.variants import VARIANTS, Variant

MAX_LENGTH = 4_000_000

# Latin-1 reads any bytes. Older code pages agree on ASCII, so only a title's accents can suffer.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
_SUIT_LETTERS = dict(zip("♣♧♦♢♥♡❤♠♤", "ccddhhhss", strict=True))
_SYMBOLS = "".join(_SUIT_LETTERS)
_RANK = "(?:10|[2-9atjqk])"
_SUIT = f"[cdhs{_SYMBOLS}]"

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_WORD = re.compile(rf"(?:[^\W_]|[{_SYMBOLS}])+")
_CARD = re.compile(f"({_RANK})({_SUIT})", re.IGNORECASE | re.ASCII)
_NEAR_CARD = re.compile(rf"{_RANK}\D?|(?:\d\d?|\D){_SUIT}|{_SUIT}{_RANK}?", re.IGNORECASE)
_SPACED_CARD = re.compile(rf"\b({_RANK}) (?=[{_SYMBOLS}](?!\w))", re.IGNORECASE)
_COMMENT = re.compile(r"\s*(?:#|//)")
_ROW_LABEL = re.compile(r"\W*+(?:row ?\d+\b|\d+[.):](?!\w))", re.IGNORECASE)
_STOCK_LABEL = re.compile(
    r"(?:stock|talon|draw)(?: ?pile)?(?: ?\(\d+(?: cards)?\))?", re.IGNORECASE
)


class _Typed(NamedTuple):
    card: Card
    line: int
    opens_stock: bool


@dataclass
class _Section:
    """The cards from one title to the next: whole decks, if all is well."""

    cards: list[_Typed] = field(default_factory=list)
    titles: list[Message] = field(default_factory=list)
    """The titles just before and just after, for the case that one was meant to be cards."""


def decode(data: bytes) -> str:
    """The text of a file, in any encoding that an editor, a shell or a spreadsheet saves."""
    # The library rates a reading by how much it looks like prose, which a deck does not.
    readings = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    return max(map(str, readings), key=_card_density)


def _card_density(text: str) -> float:
    return len(_CARD.findall(text) or _CARD.findall(_plain(text))) / (len(text) + 1)


def _plain(text: str) -> str:
    """With every card spelt as a rank and then a suit, and nothing unseen between them."""
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFKC", _COLOUR_CODE.sub("", text)))
    return _SPACED_CARD.sub(r"\1", visible)


def read_deck(variant: Variant, text: str) -> Layout:
    """Read exactly one deck."""
    decks = read_decks(variant, text)
    if len(decks) > 1:
        raise UnreadableError(
            ngettext_lazy(
                "This holds %(count)s deck: give one.",
                "This holds %(count)s decks: give one.",
                len(decks),
            )
        )
    return decks[0]


def read_decks(variant: Variant, text: str) -> list[Layout]:
    """Read one deck or many, or raise an `UnreadableError` that names the card at fault."""
    if len(text) > MAX_LENGTH:
        raise UnreadableError(
            gettext_lazy(
                "The deck text is longer than %(millions)s million characters.",
                millions=MAX_LENGTH // 1_000_000,
            )
        )
    sections = _sections(text)
    decks: list[Layout] = []
    for section in sections:
        start = 0
        while start < len(section.cards):
            try:
                decks.append(_deck_at(variant, section, start))
            except UnreadableError as error:
                if sum(len(each.cards) for each in sections) < variant.deck_size * 1.5:
                    raise
                raise UnreadableError(
                    gettext_lazy(
                        "Deck %(number)s, from line %(line)s: %(fault)s",
                        number=len(decks) + 1,
                        line=section.cards[start].line,
                        fault=error.sentences,
                    )
                ) from error
            start += variant.deck_size
    if not decks:
        raise UnreadableError(
            gettext_lazy(
                "There are no cards to read: write a rank (A, 2 to 10, J, Q or K) "
                "and then a suit (c, d, h or s), such as Qh."
            )
        )
    return decks


def _sections(text: str) -> list[_Section]:
    sections = [_Section()]
    opens_stock = False
    for number, line in enumerate(_plain(text).splitlines(), start=1):
        if _COMMENT.match(line) and not _STOCK_LABEL.fullmatch(line.strip("#/: \t")):
            continue
        title, rest = _split_title(line)
        if title:
            note = gettext_lazy(
                "%(text)s on line %(line)s was read as a title.",
                text=quoted(title.strip()),
                line=number,
            )
            if sections[-1].cards:
                sections[-1].titles.append(note)
                sections.append(_Section())
            sections[-1].titles = [note]
        for at, part in enumerate(_STOCK_LABEL.split(rest)):
            opens_stock |= at > 0
            for word in _WORD.findall(part):
                for card in _cards_in(word, number):
                    sections[-1].cards.append(_Typed(card, number, opens_stock))
                    opens_stock = False
    return sections


def _split_title(line: str) -> tuple[str, str]:
    """A line's title, if it has one, and the part that must be cards."""
    if row_label := _ROW_LABEL.match(line):
        line = line[row_label.end() :]
    label, _, rest = line.partition(":")
    if _CARD.search(rest) and _is_prose(label) and not _is_prose(rest):
        return label, rest
    return (line, "") if _is_prose(line) else ("", line)


def _is_prose(text: str) -> bool:
    """Whether over a third of it is words that are neither cards nor slips of the finger."""
    balance = 0
    for word in _WORD.findall(_STOCK_LABEL.sub(" ", text)):
        mostly_cards = len(_CARD.sub("", word)) * 2 < len(word)
        balance += len(word) * (-1 if mostly_cards or _NEAR_CARD.fullmatch(word) else 2)
    return balance > 0


def _cards_in(word: str, line: int) -> list[Card]:
    cards, at = [], 0
    while match := _CARD.match(word, at):
        rank, suit = match[1].upper().replace("10", "T"), match[2].lower()
        cards.append(parse_card(rank + _SUIT_LETTERS.get(suit, suit)))
        at = match.end()
    if at < len(word):
        if len(cards) > 1 or len(word) > 12:  # Cards run together: name only the stray part.
            following = _CARD.search(word, at + 1)
            word = word[at : following.start() if following else None]
        raise UnreadableError(
            gettext_lazy(
                "Line %(line)s: %(text)s is not a card: write a rank (A, 2 to 10, J, Q or K) "
                "and then a suit (c, d, h or s), such as Qh.",
                line=line,
                text=quoted(word),
            )
        )
    return cards


def _deck_at(variant: Variant, section: _Section, start: int) -> Layout:
    size = variant.deck_size
    window = section.cards[start : start + size + size // 2]
    has_leftovers = len(window) % size and len(window) < size + size // 2
    typed = window if has_leftovers else window[:size]
    if _count_faults(variant, typed):
        typed = _likeliest_deck(variant, window)
    try:
        layout = Layout(variant, tuple(each.card for each in typed))
    except UnreadableError as error:
        notes = section.titles if len(typed) < size else []
        raise UnreadableError(*error.sentences, *notes, *_suggest_variant(section)) from error
    _check_order(variant, typed)
    return layout


def _likeliest_deck(variant: Variant, window: list[_Typed]) -> list[_Typed]:
    """Where a faulty deck was meant to end, so that the next deck's cards are not blamed."""
    size = variant.deck_size
    if len(window) < size + size // 2:
        return window
    line_ends = [end for end in range(1, len(window)) if window[end].line != window[end - 1].line]
    return min(
        (window[:end] for end in (size, *line_ends)), key=lambda t: _count_faults(variant, t)
    )


def _count_faults(variant: Variant, typed: list[_Typed]) -> int:
    held = Counter(each.card for each in typed)
    return sum(abs(held[card] - variant.packs) for card in PACK)


def _suggest_variant(section: _Section) -> list[Message]:
    for other in VARIANTS.values():
        if not _count_faults(other, section.cards):
            return [
                gettext_lazy(
                    "These cards would do for %(variant)s (%(key)s).",
                    variant=other.name_message,
                    key=other.key,
                )
            ]
    return []


def _check_order(variant: Variant, typed: list[_Typed]) -> None:
    for at, each in enumerate(typed):
        if each.opens_stock and at != variant.pyramid_size:
            raise UnreadableError(
                ngettext_lazy(
                    "The stock on line %(line)s begins after %(count)s card, but %(variant)s has "
                    "%(size)s in its pyramid, which comes first.",
                    "The stock on line %(line)s begins after %(count)s cards, but %(variant)s has "
                    "%(size)s in its pyramid, which comes first.",
                    at,
                    line=each.line,
                    variant=variant.name_message,
                    size=variant.pyramid_size,
                )
            )
    lengths = [len(list(row)) for _, row in groupby(typed, lambda each: each.line)]
    apex_first = list(range(1, variant.rows + 1))
    if lengths[: variant.rows] == apex_first[::-1]:
        raise UnreadableError(
            gettext_lazy("The pyramid is upside down: begin with the single card at its apex.")
        )
    if lengths[: variant.rows] != apex_first and lengths[-variant.rows :] == apex_first:
        raise UnreadableError(
            gettext_lazy("The stock is above the pyramid: put the pyramid first.")
        )
