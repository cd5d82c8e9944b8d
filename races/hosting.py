"""A host who runs a race without racing in it, as a teacher does.

Nothing marks one but the lack of a seat. The host of a rematch who raced before is only late.
"""

from datetime import timedelta

from django.utils import timezone

from races.models import Connection, Race

PATIENCE = timedelta(minutes=3)
"""Long enough to put the phone down and explain the rules."""


def host_sits_out(race: Race) -> bool:
    return (
        race.host_id is not None
        and not race.racers.filter(player=race.host_id).exists()
        and not race.awaited.filter(player=race.host_id).exists()
    )


def keeps_the_room(race: Race) -> bool:
    """For a lobby whose row is held and whose host sits out: they are there, or lately were."""
    if not (race.host and race.host.is_active):
        return False
    now = timezone.now()
    live = Connection.objects.filter(code=race.code, lease__expires_at__gt=now)
    if live.filter(player_id=race.host.pk).exists():
        race.changed_at = now
        race.save(update_fields=["changed_at"])
    is_awaited = live.filter(player_id__in=race.racers.values("player")).exists()
    return now - race.changed_at < PATIENCE or not is_awaited
