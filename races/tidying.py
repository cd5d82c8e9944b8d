"""What happens when people simply go away."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from games import ending
from games.models import Game
from pyramid_web import background
from races import finishing, lobby, presence
from races.lookup import NoRaceError
from races.models import Race, Racer

ABSENCE = timedelta(minutes=1)
"""Long enough to switch apps and send the invitation."""
REMATCH_HOST_WAIT = timedelta(seconds=20)
IDLE_PUBLIC = timedelta(minutes=30)
IDLE_PRIVATE = timedelta(hours=3)


@background.chore(every_s=5)
def tidy_races() -> None:
    presence.forget_dead_processes()
    _finish_stragglers()
    _close_idle_rooms()
    _replace_absentees()


def _finish_stragglers() -> None:
    """The end of its last game finishes a race. This is for when that did not go through."""
    in_play = Game.objects.filter(racer__race=OuterRef("pk"), status=Game.Status.ACTIVE).filter(
        deadline__gt=timezone.now() - ending.GRACE
    )
    begun = Race.objects.filter(finished_at=None, starts_at__isnull=False)
    for race_id in list(begun.filter(~Exists(in_play)).values_list("pk", flat=True)):
        finishing.settle(race_id)


def _close_idle_rooms() -> None:
    now = timezone.now()
    idle = _lobbies().filter(
        Q(is_public=True, changed_at__lte=now - IDLE_PUBLIC) | Q(changed_at__lte=now - IDLE_PRIVATE)
    )
    for race in list(idle):
        with suppress(NoRaceError), lobby.holding(race):
            if idle.filter(pk=race.pk).exists():
                lobby.close(race)


def _replace_absentees() -> None:
    """While someone waits, an absent host is replaced, and absent strangers lose their seats."""
    seats = Racer.objects.filter(race=OuterRef("pk"))
    absent = _absent(seats)
    host_never_came = ~Exists(seats.filter(player=OuterRef("host"))) & Q(
        created_at__lte=timezone.now() - REMATCH_HOST_WAIT
    )
    host_is_absent = Exists(absent.filter(player=OuterRef("host")))
    is_awaited = Exists(presence.with_connected(seats).filter(connected=True))
    held_up = _lobbies().filter(
        host_never_came | (is_awaited & (host_is_absent | (Q(is_public=True) & Exists(absent))))
    )
    for race in list(held_up):
        with suppress(NoRaceError), lobby.holding(race):
            if held_up.filter(pk=race.pk).exists():
                gone = list(_absent(race.racers.all())) if race.is_public else []
                if gone or not race.racers.exists():
                    lobby.vacate(race, *gone)
                else:
                    lobby.hand_over(race)


def _absent(racers: QuerySet[Racer]) -> QuerySet[Racer]:
    absent: QuerySet[Racer] = (
        presence.with_connected(racers)
        .alias(last_seen=Coalesce("dropped_at", "joined_at"))
        .filter(connected=False, last_seen__lte=timezone.now() - ABSENCE)
    )
    return absent


def _lobbies() -> QuerySet[Race]:
    return Race.objects.filter(starts_at=None, finished_at=None)
