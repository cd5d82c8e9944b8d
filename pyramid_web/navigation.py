"""The site's main sections, and which of them an address belongs to."""

from typing import NamedTuple


class Section(NamedTuple):
    label: str
    url: str
    icon: str
    prefixes: tuple[str, ...]

    def holds(self, path: str) -> bool:
        return path == self.url or path.startswith(self.prefixes)


SECTIONS = (
    Section("Daily", "/", "sun", ()),
    Section("Race", "/races/", "bolt", ("/races/", "/race/", "/ghost/")),
    Section("Practice", "/practice/", "cards", ("/practice/", "/deal/")),
    Section("Boards", "/leaderboards/", "trophy", ("/leaderboards/", "/archive/")),
    Section("How to play", "/how-to-play/", "book", ()),
)
