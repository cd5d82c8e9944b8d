"""The site's main sections, and which of them an address belongs to."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise


class Section(NamedTuple):
    label: StrOrPromise
    url: str
    icon: str
    prefixes: tuple[str, ...]

    def holds(self, path: str) -> bool:
        return path == self.url or path.startswith(self.prefixes)


SECTIONS = (
    Section(pgettext_lazy("section", "Daily"), "/", "sun", ("/clubs/",)),
    Section(
        pgettext_lazy("section", "Race"),
        "/races/",
        "bolt",
        ("/races/", "/race/", "/ghost/", "/tournament"),
    ),
    Section(pgettext_lazy("section", "Practice"), "/practice/", "cards", ("/practice/", "/deal/")),
    Section(
        pgettext_lazy("section", "Boards"),
        "/leaderboards/",
        "trophy",
        ("/leaderboards/", "/archive/"),
    ),
    Section(gettext_lazy("How to play"), "/how-to-play/", "book", ()),
)
