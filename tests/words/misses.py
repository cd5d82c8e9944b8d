"""Finds English in what should be all pseudo-language."""

import re

from bs4 import BeautifulSoup

TEXT_ATTRIBUTES = (
    "alt aria-description aria-label aria-valuetext data-label data-share-text placeholder title"
).split()
NOT_TO_TRANSLATE = "script, style, code, kbd, [translate=no]"

_TEXT_METAS = re.compile("description|title|alt")
_NOT_WORDS = re.compile(r"Pyramid Arena|https?://\S+|\S+@\S+|\b[0-9a-f]{16,}\b")
_WORD = re.compile("[A-Za-z]{2,}")
_DECIMAL_COMMA = re.compile(r"\d,\d")


def english_words(text, data=()):
    """`data` are values that are rightly the same in every language, such as a room's code."""
    for value in data:
        text = text.replace(value, " ")
    return _WORD.findall(_NOT_WORDS.sub(" ", text))


def parse(html):
    return BeautifulSoup(html, "html.parser")


def misses_in(page, data=()):
    """The texts of a parsed page that hold English. It empties what is not to be translated."""
    for element in page.select(NOT_TO_TRANSLATE):
        element.clear()
        element.attrs = {}
    # Only comments and the doctype have a prefix. Unlike `page.strings`, this reads a <template>.
    texts = [str(text) for text in page.find_all(string=True) if not text.PREFIX]
    for element in page.find_all():
        texts += [element[name] for name in TEXT_ATTRIBUTES if element.has_attr(name)]
        if element.name == "meta" and _TEXT_METAS.search(
            element.get("name") or element.get("property", "")
        ):
            texts.append(element["content"])
    return [" ".join(text.split()) for text in texts if english_words(text, data)]


def localised_numbers_in(page):
    """Attributes that a program reads, in which a number got a decimal comma."""
    return [
        f'{name}="{value}"'
        for element in page.find_all()
        for name, value in element.attrs.items()
        if name not in (*TEXT_ATTRIBUTES, "content", "data-copy", "pattern")
        and _DECIMAL_COMMA.search(str(value))
    ]
