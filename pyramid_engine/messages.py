"""Text for people, held as a gettext message id and its values until someone words it.

The markers bear the names of Django's, so that one run of an extractor finds both.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from gettext import NullTranslations
from typing import Protocol


class Catalogue(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


@dataclass(frozen=True)
class Message:
    """`str()` gives it in English."""

    id: str
    values: Mapping[str, object]
    plural_id: str = ""
    count: int = 0
    context: str = ""

    def __str__(self) -> str:
        return worded(self, NullTranslations())


def gettext_lazy(message: str, **values: object) -> Message:
    return Message(message, values)


def ngettext_lazy(singular: str, plural: str, count: int, **values: object) -> Message:
    return Message(singular, {"count": count, **values}, plural, count)


def in_a_row(sentences: Iterable[str]) -> str:
    """Japanese puts no space after its full stop."""
    return " ".join(sentences).replace("。 ", "。")


def worded(value: object, catalogue: Catalogue) -> str:
    """A message, a tuple of them that follow one another as sentences, or a plain value."""
    if type(value) is tuple:
        return in_a_row(worded(sentence, catalogue) for sentence in value)
    if not isinstance(value, Message):
        return str(value)
    if value.plural_id:
        text = catalogue.ngettext(value.id, value.plural_id, value.count)
    elif value.context:
        text = catalogue.pgettext(value.context, value.id)
    else:
        text = catalogue.gettext(value.id)
    return text % {name: worded(each, catalogue) for name, each in value.values.items()}
