"""What happens when people simply go away."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from games import ending
from games.models import Game
from pyramid_web import background
from races import finishing, lobby, presence, starting
from races.lookup import NoRaceError
from races.models import PEOPLE, Race, Racer

REMATCH_HOST_WAIT = timedelta(seconds=20)
IDLE_PUBLIC = timedelta(minutes=30)
IDLE_PRIVATE = timedelta(hours=3)


@background.chore(every_s=5)
def tidy_races() -> None:
    presence.forget_dead_processes()
    _give_up_for_the_gone()
    _finish_stragglers()
    _close_idle_rooms()
    _replace_absentees()


@background.chore(every_s=1)
def start_waiting_lobbies() -> None:
    for race in starting.lobbies_to_reconsider():
        with suppress(NoRaceError), lobby.holding(race):
            if race.starts_at is None:
                starting.reconsider(race)


def _give_up_for_the_gone() -> None:
    """Racers who have finished do not wait out the limit for others who have all left.

    A computer rival that plays on keeps no person waiting for them.
    """
    since = timezone.now() - presence.ABSENCE
    seats = Racer.objects.filter(race=OuterRef("pk"))
    playing = Q(game__status=Game.Status.ACTIVE)
    deserted = Race.objects.filter(
        Exists(seats.filter(PEOPLE).exclude(playing))
        | (Exists(seats.exclude(playing)) & ~Exists(seats.filter(~PEOPLE, playing))),
        ~Exists(presence.seen_lately(seats.filter(playing))),
        finished_at=None,
        starts_at__lte=since,
    )
    for race in list(deserted):
        left = Game.objects.filter(racer__in=race.racers.filter(PEOPLE), status=Game.Status.ACTIVE)
        # A program may open its game's socket too briefly to be seen there, but its moves tell.
        last_ms = left.aggregate(last=Max("log__at_ms"))["last"] or 0
        if race.starts_at and race.starts_at + timedelta(milliseconds=last_ms) <= since:
            for game_id in list(left.values_list("pk", flat=True)):
                ending.resign(game_id)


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
    absent = presence.absent(seats)
    host_never_came = ~Exists(seats.filter(player=OuterRef("host"))) & Q(
        created_at__lte=timezone.now() - REMATCH_HOST_WAIT
    )
    host_is_absent = Exists(absent.filter(player=OuterRef("host")))
    is_awaited = Exists(presence.with_presence(seats).filter(connected=True))
    held_up = _lobbies().filter(
        host_never_came | (is_awaited & (host_is_absent | (Q(is_public=True) & Exists(absent))))
    )
    for race in list(held_up):
        with suppress(NoRaceError), lobby.holding(race):
            if held_up.filter(pk=race.pk).exists():
                gone = list(presence.absent(race.racers.all())) if race.is_public else []
                if gone or not race.racers.filter(PEOPLE).exists():
                    lobby.vacate(race, *gone)
                else:
                    lobby.hand_over(race)


def _lobbies() -> QuerySet[Race]:
    return Race.objects.filter(starts_at=None, finished_at=None)
