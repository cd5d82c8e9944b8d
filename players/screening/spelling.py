"""The words of a name, reduced so that disguises match the plain word."""

import re
import unicodedata

from players.names import look_key

_STAND_INS = str.maketrans("4@3$57!", "aaessti")
_SMALL_THEN_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_WORD = re.compile(r"[^\W\d_]+")
_DISGUISED_WORD = re.compile(r"(?:[^\W_]|[@$!])+")


def reduced(text: str) -> str:
    """Without its spaces and signs, and with one letter for all that look alike."""
    key = look_key(text.translate(_STAND_INS)).replace("i", "l")
    return "".join(each for each in key if unicodedata.category(each)[0] in "LMN")


def readings(name: str) -> list[list[str]]:
    """Its words, in each way that they can be read, as with digits for letters or for gaps."""
    name = unicodedata.normalize("NFKC", name)
    bare = "".join(c for c in unicodedata.normalize("NFD", name) if not "\u0300" <= c <= "\u036f")
    spellings = {name, unicodedata.normalize("NFC", bare)}
    spellings |= {_SMALL_THEN_CAPITAL.sub(" ", each) for each in spellings}
    return [
        [reduced(word) for word in pattern.findall(spelling) if any(map(str.isalpha, word))]
        for spelling in spellings
        for pattern in (_WORD, _DISGUISED_WORD)
    ]
