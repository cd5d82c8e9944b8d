"""When a lobby's countdown begins, and who is in it. Nobody who is away ever is."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from clubs.events import club_changed
from games.models import Game
from races import hosting, presence
from races.models import MIN_RACERS, MODE, Race, Racer

COUNTDOWN = timedelta(seconds=5)
WAIT = timedelta(seconds=20)
"""For a ready racer who is away, and for those still to come to a rematch."""
QUICK_WAIT = timedelta(seconds=10)
"""The longest that a Quick racer who has a ready rival waits for anyone else."""


def reconsider(race: Race) -> None:
    """For a lobby whose row is held: begin the countdown, or set or stop the wait for it."""
    seats = seats_of(race)
    due = _due(race, seats, is_awaiting=still_to_come().filter(race=race).exists())
    if due and due <= timezone.now():
        begin_countdown(race, _ready(seats))
    elif due != race.waits_until:
        race.waits_until = due
        race.save(update_fields=["waits_until"])


def lobbies_to_reconsider() -> list[Race]:
    """Those whose wait is over, or whose racers have come back or gone. It locks nothing."""
    races = (
        Race.objects.filter(starts_at=None, finished_at=None)
        .alias(ready=Count("racers", filter=Q(racers__ready=True)))
        .filter(ready__gte=MIN_RACERS)
        .annotate(is_awaiting=Exists(still_to_come().filter(race=OuterRef("pk"))))
    )
    seats = defaultdict(list)
    for seat in presence.with_presence(Racer.objects.filter(race__in=[each.pk for each in races])):
        seats[seat.race_id].append(seat)
    dues = {race: _due(race, seats[race.pk], is_awaiting=race.is_awaiting) for race in races}
    now = timezone.now()
    return [race for race, due in dues.items() if due != race.waits_until or (due and due <= now)]


def still_to_come() -> QuerySet[Any]:
    """Pairs of a rematch (`race`) and a seat of the race before (`racer`)."""
    seated = Racer.objects.filter(race=OuterRef("race"), player=OuterRef("racer__player"))
    awaited: QuerySet[Any] = Race.awaited.through.objects.filter(racer__player__is_active=True)
    return awaited.filter(~Exists(seated))


def seats_of(race: Race) -> list[Any]:
    return list(presence.with_presence(race.racers.order_by("pk")))


def begin_countdown(race: Race, racers: Sequence[Racer]) -> None:
    """With these racers. Any others lose their seats, and may watch."""
    left_out = race.racers.exclude(pk__in=[racer.pk for racer in racers])
    if not (_has_host(race, racers) or hosting.host_sits_out(race)):
        race.host_id = next((each.player_id for each in _people(racers)), race.host_id)
    left_out.delete()
    race.awaited.clear()
    race.starts_at, race.waits_until = timezone.now() + COUNTDOWN, None
    race.save(update_fields=["host", "starts_at", "waits_until"])
    deal_to(race, racers)
    if race.club_id:
        club_changed(race.club_id)


def deal_to(race: Race, racers: Sequence[Racer]) -> None:
    """Give each a game, which runs from the race's start to its limit."""
    games = Game.objects.bulk_create(
        Game(
            player_id=racer.player_id,
            deal_id=race.deal_id,
            mode=MODE,
            competes=True,
            first_attempt=True,
            started_at=race.starts_at,
            deadline=race.ends_at,
        )
        for racer in racers
    )
    for racer, game in zip(racers, games, strict=True):
        racer.game = game
    Racer.objects.bulk_update(racers, ["game"])


def _due(race: Race, seats: Sequence[Any], *, is_awaiting: bool) -> datetime | None:
    """When the countdown begins if nothing changes."""
    ready, now = _ready(seats), timezone.now()
    if len(ready) < MIN_RACERS or not _people(ready):
        return None
    # A host who sits out says that they are ready by starting it.
    waits_for_host = not _has_host(race, seats) and hosting.host_sits_out(race)
    if len(ready) == len(seats) and not (is_awaiting or waits_for_host):
        return now
    if len(_people(ready)) < MIN_RACERS:
        return None  # Nobody is left behind for the sake of a computer.
    if any(seat.quick for seat in ready):
        latest = now + QUICK_WAIT
    elif all(seat.ready for seat in seats) and not waits_for_host:
        latest = now + WAIT
    else:
        return None
    return min(race.waits_until or latest, latest)


def _has_host(race: Race, seats: Sequence[Racer]) -> bool:
    return any(seat.player_id == race.host_id for seat in seats)


def _people(seats: Sequence[Racer]) -> list[Racer]:
    return [seat for seat in seats if not seat.is_rival]


def _ready(seats: Sequence[Any]) -> list[Racer]:
    return [seat for seat in seats if seat.ready and not seat.away]
