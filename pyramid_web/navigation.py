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
    Section("Daily", "/", "sun", ("/daily/", "/dailies/", "/archive/")),
    Section("Race", "/races/", "bolt", ("/races/", "/race/")),
    Section("Practice", "/practice/", "cards", ("/practice/", "/deal/")),
    Section("Boards", "/leaderboards/", "trophy", ("/leaderboards/",)),
    Section("How to play", "/how-to-play/", "book", ()),
)
