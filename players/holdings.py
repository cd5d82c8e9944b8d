"""What each app holds of a player, and the order in which apps hear of changes to one.

An app registers its holding in its `player_data.py`. Every step runs inside the transaction that
makes the change, with the player's row locked.
"""

from collections.abc import Collection
from enum import IntEnum, auto
from typing import Any, ClassVar, TypeVar

from django.db.models import Model

from players.models import Player


class Stage(IntEnum):
    """This is also the order in which locks are taken, everywhere."""

    PLAYERS = auto()
    GAMES = auto()
    CONTESTS = auto()
    RATINGS = auto()
    BOARDS = auto()
    LEFTOVERS = auto()
    """What can go only when nothing refers to it any more."""


class Holding:
    stage: ClassVar[Stage]
    models: ClassVar[tuple[type[Model], ...]]
    """Those that point at a player. A test fails for any that no holding names."""

    def merge(self, guest: Player, account: Player) -> None:
        """Move what the guest has to the account. The guest is deleted next."""

    def ranked_results(self, player: Player) -> set[str]:
        """Keys of those of their results that a merge could take off a board."""
        return set()

    def describe(self, results: Collection[str]) -> list[str]:
        """A line for each of those keys that is this holding's."""
        return []

    def rename(self, player: Player) -> None:
        """Only their name has changed."""

    def refresh(self, player: Player) -> None:
        """They signed up, were banned or restored, or took over a guest's games."""

    def erase(self, player: Player) -> None:
        """Remove what is theirs alone. Their row stays, nameless, for other players' results."""

    def export(self, player: Player) -> dict[str, Any]:
        """Sections for the download of their data."""
        return {}


H = TypeVar("H", bound=type[Holding])

_holdings: list[Holding] = []


def register(holding: H) -> H:
    _holdings.append(holding())
    _holdings.sort(key=lambda each: each.stage)
    return holding


def in_order() -> tuple[Holding, ...]:
    return tuple(_holdings)


def ranked_results(player: Player) -> set[str]:
    return {key for holding in _holdings for key in holding.ranked_results(player)}


def describe(results: Collection[str]) -> list[str]:
    return [line for holding in _holdings for line in holding.describe(results)]


def refresh(player: Player) -> None:
    for holding in _holdings:
        holding.refresh(player)
