"""New rooms: made by a host, by Quick race, or as a rematch."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.deals import dealing
from games.models import Game
from players.lookup import lock_player
from players.models import Player
from pyramid_engine.variants import Variant
from pyramid_web import limits
from pyramid_web.refusals import ConflictError, ForbiddenError, NotFoundError
from races import lobby, presence
from races.models import MAX_RACERS, MODE, Race, Racer
from races.news import rooms_changed

SHORTEST_LIMIT_S = 60
LONGEST_LIMIT_S = 3600
LIMIT_S_A_PACK = 600
REMATCH_RESERVED = timedelta(minutes=1)
"""A public rematch is kept off the list for this long, while its racers come back."""

_TRIES = 5


def open_room(
    host: Player, variant: Variant, *, public: bool = False, limit_s: int | None = None
) -> Race:
    for _try in range(_TRIES):
        if race := _try_to_open(host, variant, is_public=public, limit_s=limit_s):
            return race
    raise _crowded()


def open_rooms() -> QuerySet[Race]:
    """Public lobbies with a free seat and somebody in them, fullest first."""
    seats = Racer.objects.filter(race=OuterRef("pk"))
    return (
        Race.objects.filter(is_public=True, starts_at=None, finished_at=None)
        .filter(Q(previous=None) | Q(created_at__lte=timezone.now() - REMATCH_RESERVED))
        .filter(Exists(presence.around(seats)))
        .alias(seated=Count("racers"))
        .filter(seated__lt=MAX_RACERS)
        .order_by("-seated", "pk")
    )


def quick_race(player: Player, variant: Variant) -> Race:
    """Sit down, ready, in an open public room; or open one."""
    lobbies = Race.objects.filter(variant=variant.key, is_public=True, starts_at=None)
    starting = Race.objects.filter(
        variant=variant.key, is_public=True, finished_at=None, starts_at__gt=timezone.now()
    )
    if race := starting.filter(
        racers__player=player, racers__game__status=Game.Status.ACTIVE
    ).first():
        return race  # The same press, a second time.
    for _try in range(_TRIES):
        # Read first: a room that opens after this stays marked, and makes the opening below fail.
        marked = list(lobbies.filter(gathering=True).values_list("pk", flat=True))
        own = lobbies.filter(racers__player=player, previous=None)
        rooms = open_rooms().filter(variant=variant.key).exclude(barred=player)
        with_rivals = rooms.exclude(Q(pk__in=own, seated=1))
        for room in [*with_rivals[:_TRIES], *own]:
            with suppress(ConflictError, ForbiddenError, NotFoundError):
                lobby.join(room, player, ready=True)
                return room
        Race.objects.filter(pk__in=marked).update(gathering=False)
        if race := _try_to_open(player, variant, ready=True, is_public=True, gathering=True):
            return race
    raise _crowded()


def rematch(race: Race, player: Player | None, *, ready: bool = False) -> Race:
    """The one next race of the series. A racer who asks is seated in it, if it has room."""
    if race.finished_at is None:
        raise ConflictError("not_finished", _("A rematch has to wait for the end of the race."))
    seat = lobby.seat_of(race, player)
    for _try in range(_TRIES):
        room = Race.objects.filter(previous=race).first()
        if room:
            try:
                with suppress(ConflictError, ForbiddenError):
                    if seat:
                        lobby.join(room, seat.player, ready=ready)
            except NotFoundError:
                continue
            return room
        if seat is None:
            raise ForbiddenError("not_in_race", _("Only its racers can call a rematch."))
        room = _try_to_open(
            seat.player,
            race.rules,
            ready=ready,
            host_id=race.host_id,
            is_public=race.is_public,
            limit_s=race.limit_s,
            previous_id=race.pk,
            series=race.series,
            number=race.number + 1,
        )
        if room:
            rooms_changed(race.code)
            return room
    raise _crowded()


def _try_to_open(
    player: Player, variant: Variant, *, ready: bool = False, **fields: Any
) -> Race | None:
    """None if a unique constraint says that another room has the code, or came first."""
    limits.NEW_RACES.spend(player.pk)
    race = Race(variant=variant.key, **fields)
    race.deal = dealing.take_winnable(variant, MODE)
    race.host_id = race.host_id or player.pk
    race.limit_s = race.limit_s or LIMIT_S_A_PACK * variant.packs
    race.series = race.series or race.code
    try:
        with transaction.atomic():
            lock_player(player)
            race.save()
            Racer.objects.create(race=race, player=player, ready=ready)
    except IntegrityError:
        lobby.release_deal(race.deal_id)
        return None
    return race


def _crowded() -> ConflictError:
    return ConflictError("crowded", _("Rooms are changing too fast to seat you. Try again."))
