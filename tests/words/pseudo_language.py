"""A made-up language: every message that can be extracted, in full-width letters.

It takes the place of Russian, so that what Django, allauth and `Intl` word has no Latin letter
either, and so that it has three plurals and a decimal comma.
"""

import re
from string import ascii_letters

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from translating.sources import DOMAINS, messages_in, source_files

CODE = "ru"

_FULL_WIDTH = {ord(letter): ord(letter) + 0xFEE0 for letter in ascii_letters}
_SYNTAX = re.compile(r"(%\(\w+\)[-#\d.]*[a-z]|\{\w+\}|</?\w[^>]*>|&#?\w+;)")


def pseudo(text):
    """Placeholders and markup stay as they are."""
    parts = _SYNTAX.split(text)
    parts[::2] = [part.translate(_FULL_WIDTH) for part in parts[::2]]
    return "".join(parts)


def write_catalogues(locale_path):
    folder = locale_path / CODE / "LC_MESSAGES"
    folder.mkdir(parents=True)
    for domain, suffixes in DOMAINS.items():
        catalogue = Catalog(CODE, fuzzy=False)
        for path in source_files(*suffixes):
            for message, context, _ in messages_in(path):
                catalogue.add(message, _translation(message), context=context)
        with (folder / f"{domain}.mo").open("wb") as file:
            write_mo(file, catalogue)


def language_settings(locale_path):
    return {
        "LANGUAGE_CODE": CODE,
        "LANGUAGES": [(CODE, "Pseudo")],
        "LOCALE_PATHS": [str(locale_path)],
    }


def _translation(message):
    if isinstance(message, str):
        return pseudo(message)
    one, many = map(pseudo, message)
    return one, many, many
