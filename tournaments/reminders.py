"""The way back, from the home page, to a player's own and their clubs' tournaments."""

from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from clubs.models import Member
from players.models import Player
from pyramid_web.prepared import prepared
from tournaments.models import Entrant, Tournament

_MOST = 3


class Reminders(NamedTuple):
    begun: list[Tournament]
    coming: list[Tournament]
    """Without the public one, which is announced to everyone."""


def reminders_for(player: Player | None) -> Reminders:
    """One query for a player, and none for a visitor."""
    found = _unfinished(player.pk) if player else []
    return Reminders(
        [each for each in found if each.race_id],
        [each for each in found if not (each.race_id or each.is_public)],
    )


@prepared
def _unfinished(player_id: int) -> QuerySet[Tournament]:
    entered = Entrant.objects.filter(player=player_id, withdrawn=False).values("tournament")
    own = Q(club=None) & (Q(organiser=player_id) | Q(pk__in=entered))
    of_clubs = Q(club__in=Member.objects.filter(player=player_id).values("club"))
    return Tournament.objects.filter(own | of_clubs, finished_at=None).order_by(
        F("race_id").desc(nulls_last=True), F("starts_at").asc(nulls_last=True), "-pk"
    )[:_MOST]
