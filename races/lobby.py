"""What racers do in a room. Each action holds the race's row, and is harmless when repeated."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.events import club_changed
from games import ending
from games.models import Deal
from players.lookup import lock_player
from players.models import Player
from pyramid_web.refusals import ConflictError, ForbiddenError
from races import hosting, presence, starting
from races.lookup import OTHER_RACES, NoRaceError
from races.models import MAX_RACERS, MIN_RACERS, PEOPLE, Race, Racer
from races.news import rooms_changed


def join(
    race: Race, player: Player, *, ready: bool = False, quick: bool = False, watching: bool = False
) -> None:
    with transaction.atomic():
        lock_player(player)  # Or a guest could be merged away under the new seat.
        with _acting_in(race, player):
            if seat_of(race, player) is None:
                require_room_for(race, player)
                add_seat(race, player, watching=watching)
            if quick:
                race.racers.filter(player=player).update(quick=True)
            if ready:
                _mark_ready(race, player, ready=True)
            elif race.starts_at is None:
                starting.reconsider(race)


def add_seat(
    race: Race, player: Player, *, ready: bool = False, quick: bool = False, watching: bool = False
) -> None:
    """A racer who will be `watching` on the race's socket is away unless they soon open it."""
    now = timezone.now()
    race.racers.create(
        player=player, ready=ready, quick=quick, seen_at=now, dropped_at=now if watching else None
    )
    if race.previous_id:
        race.awaited.remove(*race.awaited.filter(player=player))


def leave(race: Race, player: Player) -> None:
    """Free the seat; or, once the countdown has begun, give the game up."""
    with _acting_in(race, player):
        seat = seat_of(race, player)
        if seat and race.starts_at is None:
            vacate(race, seat)
        elif race.starts_at is None and race.host_id == player.pk:
            vacate(race, with_host=True)
    if seat and seat.game_id:
        ending.resign(seat.game_id)


def sit_out(race: Race, player: Player | None) -> None:
    """The host gives up their seat, and goes on running the room."""
    with as_host(race, player):
        race.racers.filter(player=player).delete()
        race.awaited.remove(*race.awaited.filter(player=player))
        starting.reconsider(race)


def set_ready(race: Race, player: Player | None, *, ready: bool) -> None:
    with _acting_in(race, player):
        seat = require_seat(race, player)
        if not ready:
            _require_lobby(race)
        _mark_ready(race, seat.player, ready=ready)


def start(race: Race, player: Player | None) -> None:
    with _acting_in(race, player):
        _require_host(race, player)
        if race.starts_at is None:
            if race.racers.count() < MIN_RACERS:
                raise ConflictError("too_few", _("A race needs two racers. Invite someone first."))
            here = [seat for seat in starting.seats_of(race) if not seat.away]
            if len(here) < MIN_RACERS:
                raise ConflictError(
                    "too_few", _("A race needs two racers, and the others are away.")
                )
            starting.begin_countdown(race, here)


def set_limit(race: Race, player: Player | None, limit_s: int) -> None:
    with as_host(race, player):
        race.limit_s = limit_s
        race.save(update_fields=["limit_s"])


def remove(race: Race, player: Player | None, racer_id: int) -> None:
    """The host sends a racer away, who may then watch but not come back; or unseats a rival."""
    with as_host(race, player):
        if seat := race.racers.filter(pk=racer_id).first():
            if seat.player_id == race.host_id:
                raise ConflictError("is_host", _("To go yourself, leave the room."))
            if not seat.is_rival:
                race.barred.add(seat.player_id)
            vacate(race, seat)


def seat_of(race: Race, player: Player | None) -> Racer | None:
    return race.racers.filter(player=player, second_seat=False).first() if player else None


def require_room_for(race: Race, player: Player | None) -> None:
    """Refuse, with the next steps, if this player could not take a seat."""
    watch = (_("Watch"), race.get_absolute_url())
    refuse_if_round(race)
    _require_lobby(race)
    if player and race.barred.filter(pk=player.pk).exists():
        raise ForbiddenError(
            "removed", _("The host removed you from this room."), [OTHER_RACES, watch]
        )
    if race.racers.count() >= MAX_RACERS:
        message = ngettext(
            "This room is full: it holds %(count)d racer.",
            "This room is full: it holds %(count)d racers.",
            MAX_RACERS,
        )
        raise ConflictError("full", message % {"count": MAX_RACERS}, [watch, OTHER_RACES])


def refuse_if_round(race: Race) -> None:
    if race.is_round:
        raise ConflictError(
            "is_round",
            _("This race is a round of a tournament. Join or leave the tournament instead."),
            [(_("Go to the tournament"), race.get_absolute_url())],
        )


def vacate(race: Race, *seats: Racer, with_host: bool = False) -> None:
    """Take seats out of a lobby whose row is held. The last person out closes the room.

    A host who sits out counts as in it, unless they go too.
    """
    host_stays = not with_host and hosting.host_sits_out(race)
    Racer.objects.filter(pk__in=[seat.pk for seat in seats]).delete()
    if not (host_stays or race.racers.filter(PEOPLE).exists()):
        close(race)
        return
    if with_host or race.host_id in {seat.player_id for seat in seats}:
        _appoint_host(race)
    starting.reconsider(race)


def hand_over(race: Race) -> None:
    """The host is not among the racers who are there. One who sits out need not be."""
    if not (hosting.host_sits_out(race) and hosting.keeps_the_room(race)):
        _appoint_host(race)


def _appoint_host(race: Race) -> None:
    """Whoever has waited longest, preferring those who are connected."""
    heirs = presence.with_presence(race.racers.filter(PEOPLE)).order_by("-connected", "pk")
    race.host_id = heirs[0].player_id
    race.save(update_fields=["host"])
    if race.club_id:
        club_changed(race.club_id)


def close(race: Race) -> None:
    """Delete a lobby whose row is held. Nobody saw its deal, so another race can have it."""
    before = Race.objects.filter(pk=race.previous_id or 0).values_list("code", flat=True)
    rooms_changed(race.code, *before)
    if race.club_id:
        club_changed(race.club_id)
    Race.objects.filter(pk=race.pk).delete()
    release_deal(race.deal_id)


def release_deal(deal_id: int) -> None:
    Deal.objects.filter(pk=deal_id).update(spare=True)


@contextmanager
def holding(race: Race) -> Iterator[None]:
    """Lock the race, bring `race` up to date, and afterwards tell those who are watching."""
    with transaction.atomic():
        try:
            race.refresh_from_db(from_queryset=Race.objects.select_for_update(no_key=True))
        except Race.DoesNotExist:
            raise NoRaceError from None
        yield
        rooms_changed(race.code)


@contextmanager
def _acting_in(race: Race, player: Player | None) -> Iterator[None]:
    refuse_if_round(race)
    with holding(race):
        now = timezone.now()
        Race.objects.filter(pk=race.pk, starts_at=None).update(changed_at=now)
        race.racers.filter(player=player.pk if player else 0).update(seen_at=now)
        yield


@contextmanager
def as_host(race: Race, player: Player | None) -> Iterator[None]:
    """Hold a lobby for something that only its host may do."""
    with _acting_in(race, player):
        _require_host(race, player)
        _require_lobby(race)
        yield


def _mark_ready(race: Race, player: Player, *, ready: bool) -> None:
    if race.starts_at is None:
        race.racers.filter(player=player).update(ready=ready)
        starting.reconsider(race)


def require_seat(race: Race, player: Player | None) -> Racer:
    if seat := seat_of(race, player):
        return seat
    raise ForbiddenError("not_in_race", _("You have not joined this race."))


def _require_host(race: Race, player: Player | None) -> None:
    if player is None or player.pk != race.host_id:
        require_seat(race, player)
        raise ForbiddenError("not_host", _("Only the host can do that."))


def _require_lobby(race: Race) -> None:
    if race.finished_at:
        results = (_("See the results"), race.get_absolute_url())
        raise ConflictError("finished", _("This race is over."), [results, OTHER_RACES])
    if race.starts_at:
        watch = (_("Watch it live"), race.get_absolute_url())
        raise ConflictError("started", _("This race has already begun."), [watch, OTHER_RACES])
