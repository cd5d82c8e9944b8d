"""Reduces text to how it looks, by Unicode's table of confusable characters (UTS #39)."""

import unicodedata
from functools import cache


def skeleton(text: str) -> str:
    """Texts that look alike have the same skeleton. It is for comparing, never for showing."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    # Loaded on first use, since most commands never compare a name.
    from confusable_homoglyphs.confusables import confusables_data

    def bare(text: str) -> str:
        return text.replace("\N{LEFT-TO-RIGHT MARK}", "")

    # The package lists each pair both ways round. Unicode's direction, from a character to the
    # prototype that stands for its whole group, shows in the prototype having more partners.
    partners = {
        bare(text): [bare(other["c"]) for other in others]
        for text, others in confusables_data.items()
    }

    def precedence(text: str) -> tuple[int, int, str]:
        return (-len(partners.get(text, ())), -len(text), text)

    return {
        ord(text): min(text, *others, key=precedence)
        for text, others in partners.items()
        if len(text) == 1
    }
