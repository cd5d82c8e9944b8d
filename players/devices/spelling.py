"""Codes that survive being read aloud, written by hand and typed on any keyboard."""

import re
import secrets
import unicodedata
from functools import cache
from textwrap import wrap
from urllib.parse import unquote

from players.lookalikes import skeleton

SHORT = 10
"""45 bits: enough for minutes, behind the limits on guessing."""
LONG = 20
"""90 bits: enough for good, with no limit at all."""

# No vowels, so no words and no kana; and only one of each set that looks or sounds alike.
ALPHABET = "0123456789CFHJKMPRTVWXY"
_MISTAKEN = str.maketrans("ODQILZSGBUN", "000112568VM")
_GROUP = 5
# A Japanese keyboard turns the first of two equal consonants into a small tsu.
_DOUBLED = re.compile("\N{HIRAGANA LETTER SMALL TU}+(.)")
# Not Lm, which holds the long-vowel mark that such a keyboard gives for a dash.
_KEPT_CATEGORIES = {"Lu", "Ll", "Lo", "Nd"}


def new_code(length: int) -> str:
    return "-".join(wrap("".join(secrets.choice(ALPHABET) for _ in range(length)), _GROUP))


def read_code(text: str) -> str:
    """What was meant by a typed code or a pasted link, without its dashes."""
    plain = unicodedata.normalize("NFKC", unquote(text)).rpartition("#")[2]
    plain = _DOUBLED.sub(lambda run: run[1] * len(run[0]), plain).upper()
    kept = (each for each in plain if unicodedata.category(each) in _KEPT_CATEGORIES)
    return "".join(map(_as_ascii, kept)).translate(_MISTAKEN)


def _as_ascii(character: str) -> str:
    return character if character.isascii() else _by_look().get(skeleton(character), character)


@cache
def _by_look() -> dict[str, str]:
    return {skeleton(each): each for each in (*map(chr, _MISTAKEN), *ALPHABET)}
