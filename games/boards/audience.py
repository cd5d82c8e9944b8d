"""Who is ranked on a board, and who is looking at it."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from players.models import Player


@dataclass(frozen=True)
class Audience:
    viewer: Player | None = None
    accounts_only: bool = False
    members: frozenset[int] | None = None
    """The ids of the only players who are ranked, if it is not everyone."""

    def admits(self, player: Player) -> bool:
        is_member = self.members is None or player.pk in self.members
        return is_member and not (self.accounts_only and player.is_guest)

    def narrow(self, entries: QuerySet[Any]) -> QuerySet[Any]:
        """The same for rows with a `player` and `is_account`."""
        if self.accounts_only:
            entries = entries.filter(is_account=True)
        return entries if self.members is None else entries.filter(player__in=self.members)

    def is_viewer(self, player_id: int) -> bool:
        return self.viewer is not None and self.viewer.pk == player_id
