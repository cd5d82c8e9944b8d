"""Which process plays which rival. This only saves work: the log would refuse a second player."""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games.models import Game
from races import presence
from races.models import PEOPLE, Racer, RivalClaim

LEASE = timedelta(seconds=5)
"""How long the rivals of a dead process stand still."""


class Claimed(NamedTuple):
    game_id: str
    level: str
    pace_ms: int
    is_hurried: bool


def claim_rivals(lease_id: str) -> list[Claimed]:
    """Renew this process's claims, and take on any rival in play that no live process has."""
    seats = Racer.objects.filter(~PEOPLE, race__finished_at=None, game__status=Game.Status.ACTIVE)
    rows = seats.values_list("game", "level", "pace_ms", "race__hurried")
    in_play = list(map(Claimed._make, rows))
    if not in_play:
        return []  # The lease runs out, and takes the old claims with it.
    game_ids = sorted(each.game_id for each in in_play)
    others = RivalClaim.objects.filter(pk__in=game_ids).exclude(lease=lease_id)
    if others.filter(lease__expires_at__lte=timezone.now()).exists():
        presence.forget_dead_processes()
    if not (free := sorted(set(game_ids) - set(others.values_list("pk", flat=True)))):
        return []
    own = RivalClaim.objects.filter(lease=lease_id)
    with transaction.atomic():
        presence.renew_lease(lease_id, LEASE)
        own.exclude(pk__in=game_ids).delete()
        claims = (RivalClaim(game_id=game_id, lease_id=lease_id) for game_id in free)
        RivalClaim.objects.bulk_create(claims, ignore_conflicts=True)
        held = set(own.values_list("pk", flat=True))
    return [each for each in in_play if each.game_id in held]
