"""Who is at a race, in any process.

A page holds the race's socket, so a racer who has had one is away as soon as it closes. A program
may never open it: then its requests and its game's socket are all that is known of it. A computer
rival is never away, nor is it company: `around`, `absent` and `seen_lately` give only people.

A process stores its connections under a lease that it keeps renewing, so one that is killed needs
no last word: its racers show as away when the lease runs out.
"""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from races.models import PEOPLE, Connection, Lease, Race, Racer, TableConnection
from races.news import rooms_changed

LEASE = timedelta(seconds=12)
ARRIVING = timedelta(seconds=20)
"""Time for a racer who has just made a request to load the page, or to make another."""
ABSENCE = timedelta(minutes=1)
"""Long enough to switch apps and send the invitation."""

_POLLS_NOTED_EVERY = timedelta(seconds=5)

Visit = tuple[str, int]
"""A race's code and a player's id."""


def with_presence(racers: QuerySet[Racer]) -> QuerySet[Any]:
    """Adds to each `connected`, and `away`: it had the race's socket, and has let it go."""
    has_had_socket = Q(dropped_at__isnull=False) | _of_outer_seat(Connection.objects.all())
    return racers.annotate(connected=_of_outer_seat(_live(Connection))).annotate(
        away=Q(connected=False) & has_had_socket & ~_was_just_heard()
    )


def around(racers: QuerySet[Racer]) -> QuerySet[Racer]:
    """Those who are connected, on their way in, or polling."""
    return with_presence(racers).filter(PEOPLE, Q(connected=True) | _was_just_heard())


def absent(racers: QuerySet[Racer]) -> QuerySet[Racer]:
    """Those of whom there has been no sign for a minute."""
    return with_presence(racers).filter(PEOPLE).exclude(_was_seen_lately())


def seen_lately(racers: QuerySet[Racer]) -> QuerySet[Racer]:
    return with_presence(racers).filter(PEOPLE, _was_seen_lately())


def note_poll(race: Race, player_id: int | None) -> None:
    """Asking how a race stands is a sign of life, from a racer who does without its socket."""
    if player_id is None or race.finished_at:
        return
    now = timezone.now()
    seat = race.racers.filter(
        player=player_id, dropped_at=None, seen_at__lte=now - _POLLS_NOTED_EVERY
    )
    if seat.exists():  # Most polls need no write, and on SQLite even an empty one waits its turn.
        seat.update(seen_at=now)


@transaction.atomic
def store(
    lease_id: str,
    present: Collection[Visit],
    changed: Collection[Visit],
    tables: Collection[str] = (),
) -> None:
    """Renew a process's lease, and store its visits that began or ended, and its open games."""
    if not renew_lease(lease_id, LEASE):
        changed = {*changed, *present}  # Given up for dead, it has lost its connections.
    Connection.objects.bulk_create(
        (
            Connection(lease_id=lease_id, code=code, player_id=player_id)
            for code, player_id in changed
            if (code, player_id) in present
        ),
        ignore_conflicts=True,
    )
    _end_visits(lease_id, {visit for visit in changed if visit not in present})
    _store_tables(lease_id, set(tables))
    rooms_changed(*{code for code, _ in changed})


def renew_lease(lease_id: str, length: timedelta) -> bool:
    """False if it had to be made anew."""
    expires_at = timezone.now() + length
    if Lease.objects.filter(pk=lease_id).update(expires_at=expires_at):
        return True
    Lease.objects.create(pk=lease_id, expires_at=expires_at)
    return False


@transaction.atomic
def forget_dead_processes() -> None:
    expired = Lease.objects.filter(expires_at__lte=timezone.now())
    for lease in expired.select_for_update(skip_locked=True):
        visits = set(lease.connections.values_list("code", "player_id"))
        rooms_changed(*{code for code, _ in visits})
        _end_visits(lease.pk, visits)
        _store_tables(lease.pk, set())
        lease.delete()


def _end_visits(lease_id: str, ended: set[Visit]) -> None:
    """Also those too brief to have been stored."""
    codes = {code for code, _ in ended}
    seats = Racer.objects.filter(race__code__in=codes, place=None)
    _stamp(_among(ended, seats, "race__code"), "dropped_at")
    _among(ended, Connection.objects.filter(lease=lease_id, code__in=codes), "code").delete()


def _among(visits: set[Visit], rows: QuerySet[Any], code_field: str) -> QuerySet[Any]:
    found = rows.values_list("pk", code_field, "player_id")
    return rows.filter(pk__in=[row[0] for row in found if row[1:] in visits])


def _store_tables(lease_id: str, game_ids: set[str]) -> None:
    rows = TableConnection.objects.filter(lease=lease_id)
    stored = set(rows.values_list("game_id", flat=True))
    TableConnection.objects.bulk_create(
        TableConnection(lease_id=lease_id, game_id=game_id) for game_id in game_ids - stored
    )
    _stamp(Racer.objects.filter(game__in=stored - game_ids, place=None), "seen_at")
    rows.filter(game_id__in=stored - game_ids).delete()


def _stamp(seats: QuerySet[Racer], field: str) -> None:
    # A seat that an action is holding is skipped: waiting for several could deadlock.
    free = seats.select_for_update(no_key=True, skip_locked=True, of=["self"])
    Racer.objects.filter(pk__in=list(free.values_list("pk", flat=True))).update(
        **{field: timezone.now()}
    )


def _was_just_heard() -> Q:
    since_dropping = Q(dropped_at=None) | Q(seen_at__gte=F("dropped_at"))
    return since_dropping & Q(seen_at__gt=timezone.now() - ARRIVING)


def _was_seen_lately() -> Q:
    since = timezone.now() - ABSENCE
    at_table = Exists(_live(TableConnection).filter(game_id=OuterRef("game")))
    return Q(connected=True) | Q(seen_at__gt=since) | Q(dropped_at__gt=since) | Q(at_table)


def _live(model: type[Connection | TableConnection]) -> QuerySet[Any]:
    return model.objects.filter(lease__expires_at__gt=timezone.now())


def _of_outer_seat(connections: QuerySet[Connection]) -> Exists:
    return Exists(connections.filter(code=OuterRef("race__code"), player_id=OuterRef("player_id")))
