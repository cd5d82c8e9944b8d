"""The places on a podium that a player has earned."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, OuterRef, Subquery

from players.models import Player
from tournaments.access import tournaments_seen_by
from tournaments.models import PODIUM, Entrant

_LISTED = 6


class Trophies(NamedTuple):
    counts: list[tuple[int, int]]
    """Each place that they have had, and how often."""
    latest: list[tuple[Entrant, bool]]
    """Each has its `field`, and says whether the viewer may be led to its tournament."""


def trophies_of(player: Player, viewer: Player | None) -> Trophies:
    """Those of a club show only to its members. An address is an invitation, and is kept too."""
    placed = Entrant.objects.filter(tournament=OuterRef("tournament"), place__isnull=False)
    field = Subquery(placed.values("tournament").annotate(count=Count("pk")).values("count"))
    entries = player.entries.filter(place__lte=PODIUM, tournament__in=tournaments_seen_by(viewer))
    newest_first = entries.select_related("tournament").order_by("-tournament__finished_at")
    won = [each for each in newest_first.annotate(field=field) if each.has_trophy]
    return Trophies(
        sorted(Counter(each.place or 0 for each in won).items()),
        [
            (each, player == viewer or each.tournament.is_public or bool(each.tournament.club_id))
            for each in won[:_LISTED]
        ],
    )
