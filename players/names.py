"""What a player may be called."""

import unicodedata

MAX_NAME_LENGTH = 30


def name_key(name: str) -> str:
    """Names with the same key count as one name."""
    return unicodedata.normalize("NFKC", name).casefold()
