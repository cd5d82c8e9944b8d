"""Who has a race open, in any process.

A process stores its connections under a lease that it keeps renewing, so one that is killed needs
no last word: its racers show as away when the lease runs out.
"""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from races.models import Connection, Lease, Racer
from races.news import rooms_changed

LEASE = timedelta(seconds=12)
ARRIVING = timedelta(seconds=20)
"""Time for a racer who has just joined to load the page."""

Visit = tuple[str, int]
"""A race's code and a player's id."""


def with_connected(racers: QuerySet[Racer]) -> QuerySet[Any]:
    """Adds `connected` to each."""
    live = _of_outer_seat(Connection.objects.filter(lease__expires_at__gt=timezone.now()))
    return racers.annotate(connected=live)


def around(racers: QuerySet[Racer]) -> QuerySet[Racer]:
    """Those who are connected, or on their way in."""
    arriving = Q(dropped_at=None, joined_at__gt=timezone.now() - ARRIVING)
    return with_connected(racers).filter(Q(connected=True) | arriving)


@transaction.atomic
def store(lease_id: str, present: Collection[Visit], changed: Collection[Visit]) -> None:
    """Renew a process's lease, and store those of its visits that began or ended."""
    expires_at = timezone.now() + LEASE
    if not Lease.objects.filter(pk=lease_id).update(expires_at=expires_at):
        Lease.objects.create(pk=lease_id, expires_at=expires_at)
        changed = {*changed, *present}  # Given up for dead, it has lost its connections.
    Connection.objects.bulk_create(
        (
            Connection(lease_id=lease_id, code=code, player_id=player_id)
            for code, player_id in changed
            if (code, player_id) in present
        ),
        ignore_conflicts=True,
    )
    if ended := {visit for visit in changed if visit not in present}:
        rows = Connection.objects.filter(lease=lease_id, code__in={code for code, _ in ended})
        stored = rows.values_list("pk", "code", "player_id")
        _drop(rows.filter(pk__in=[row[0] for row in stored if row[1:] in ended]))
    rooms_changed(*{code for code, _ in changed})


@transaction.atomic
def forget_dead_processes() -> None:
    expired = Lease.objects.filter(expires_at__lte=timezone.now())
    for lease in expired.select_for_update(skip_locked=True):
        rooms_changed(*set(lease.connections.values_list("code", flat=True)))
        _drop(lease.connections.all())
        lease.delete()


def _drop(connections: QuerySet[Connection]) -> None:
    waiting = Racer.objects.filter(race__code__in=connections.values("code"), game=None)
    # A seat that an action is holding is skipped: waiting for several could deadlock.
    seats = waiting.filter(_of_outer_seat(connections)).select_for_update(
        no_key=True, skip_locked=True, of=["self"]
    )
    Racer.objects.filter(pk__in=list(seats.values_list("pk", flat=True))).update(
        dropped_at=timezone.now()
    )
    connections.delete()


def _of_outer_seat(connections: QuerySet[Connection]) -> Exists:
    return Exists(connections.filter(code=OuterRef("race__code"), player_id=OuterRef("player_id")))
