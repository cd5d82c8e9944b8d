"""New rooms: made by a host, by Quick race, or as a rematch."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.events import club_changed
from clubs.models import Club
from games.deals import dealing
from games.models import Game
from players.lookup import lock_player
from players.models import Player
from pyramid_engine.solver.verdicts import Difficulty
from pyramid_engine.variants import Variant
from pyramid_web import limits
from pyramid_web.refusals import ConflictError, ForbiddenError, NotFoundError, RefusalError
from races import lobby, presence, starting
from races.models import MAX_RACERS, MODE, PEOPLE, Race, Racer
from races.news import rooms_changed
from races.rivals import likeness, seating

SHORTEST_LIMIT_S = 60
LONGEST_LIMIT_S = 3600
LIMIT_S_A_PACK = 600
REMATCH_RESERVED = timedelta(minutes=1)
"""A public rematch is kept off the list for this long, while its racers come back."""

MAX_LOBBIES_A_CLUB = 10
USUAL_DIFFICULTY = Difficulty.EASY
"""What Quick race deals, and what the pages suggest."""

_TOO_HARD_AT_FIRST = (Difficulty.TRICKY, Difficulty.HARD)
_TRIES = 5


def open_room(
    host: Player,
    variant: Variant,
    *,
    public: bool = False,
    limit_s: int | None = None,
    watching: bool = False,
    racing: bool = True,
    club: Club | None = None,
    difficulty: Difficulty | None = None,
) -> Race:
    """For a `club`, the caller has seen that the host is in it."""
    if club:
        _require_room_in(club, public=public)
    for _try in range(_TRIES):
        race = Race(variant=variant.key, is_public=public, limit_s=limit_s or 0, club=club)
        race.difficulty = difficulty or ""
        if _try_to_open(race, host, racing=racing, watching=watching):
            return race
    raise _crowded()


def open_rooms() -> QuerySet[Race]:
    """Public lobbies with a free seat and somebody in them, fullest first."""
    return _joinable().filter(Exists(presence.around(_seats()))).order_by("-people", "pk")


def quick_race(player: Player, variant: Variant, *, watching: bool = False) -> Race:
    """Sit down, ready, in an open public room; or open one."""
    lobbies = Race.objects.filter(variant=variant.key, is_public=True, starts_at=None)
    counting_down = Race.objects.filter(
        variant=variant.key, is_public=True, finished_at=None, starts_at__gt=timezone.now()
    )
    if race := counting_down.filter(
        racers__player=player, racers__game__status=Game.Status.ACTIVE
    ).first():
        return race  # The same press, a second time.
    for _try in range(_TRIES):
        # Read first: a room that opens after this stays marked, and makes the opening below fail.
        marked = list(lobbies.filter(gathering=True).values_list("pk", flat=True))
        waiting_in = lobbies.filter(racers__player=player, racers__quick=True)
        own = lobbies.filter(
            ~Exists(_seats().exclude(PEOPLE)), racers__player=player, previous=None
        )
        for room in [*waiting_in, *_rooms_for(player, variant)[:_TRIES], *own]:
            with suppress(ConflictError, ForbiddenError, NotFoundError):
                lobby.join(room, player, ready=True, quick=True, watching=watching)
                return match(room, player, watching=watching)
        Race.objects.filter(pk__in=marked).update(gathering=False)
        race = Race(
            variant=variant.key, is_public=True, gathering=True, difficulty=USUAL_DIFFICULTY
        )
        if _try_to_open(race, player, ready=True, quick=True, watching=watching):
            return race
    raise _crowded()


def match(race: Race, player: Player, *, watching: bool = False) -> Race:
    """The room for a Quick racer to wait in. One with nobody ready moves to where there is one.

    Nobody is moved without asking, since a program knows a race only by its code.
    """
    is_alone = _waited_in_alone(race, player)
    better = _rooms_for(player, race.rules).filter(Exists(_ready_others(player)))
    if not (is_alone.exists() and (room := better.first())):
        return race
    with suppress(ConflictError, ForbiddenError, NotFoundError), transaction.atomic():
        lock_player(player)
        # Both rows at once and in one order, or two who wait could each move to the other's room.
        both = Race.objects.filter(pk__in=[race.pk, room.pk]).order_by("pk")
        list(both.select_for_update(no_key=True))
        if is_alone.exists():
            lobby.join(room, player, ready=True, quick=True, watching=watching)
            lobby.leave(race, player)
            return room
    return race


def race_a_rival(race: Race, player: Player, *, watching: bool = False) -> Race:
    """Begin a race against a computer near their own pace, for a Quick racer who is still alone.

    It is in a new room if this one has others in it, who are not ready and would be left behind.
    """
    lobby.refuse_if_round(race)
    character = likeness.character_like(player)
    with lobby.holding(race):
        lobby.require_seat(race, player)
        if not _waited_in_alone(race, player).exists():
            return race
        if race.host_id == player.pk and race.racers.count() == 1:
            race.awaited.clear()
            seating.seat_rival(race, player, *character)
            return race
    room = open_room(player, race.rules, watching=watching, difficulty=USUAL_DIFFICULTY)
    with transaction.atomic():
        with lobby.holding(race):
            if is_alone := _waited_in_alone(race, player).exists():
                lobby.leave(race, player)
        if not is_alone:  # Someone came while the deal was being found.
            lobby.leave(room, player)
            return race
        seating.seat_rival(room, player, *character)
        lobby.set_ready(room, player, ready=True)
    return room


def rematch(
    race: Race, player: Player | None, *, ready: bool = False, watching: bool = False
) -> Race:
    """The one next race of the series. A racer who asks is seated in it, if it has room.

    A host who sat the race out may call it too, and is not seated. Computer rivals come along.
    """
    lobby.refuse_if_round(race)
    if race.finished_at is None:
        raise ConflictError("not_finished", _("A rematch has to wait for the end of the race."))
    seat = lobby.seat_of(race, player)
    for _try in range(_TRIES):
        room = Race.objects.filter(previous=race).first()
        if room:
            try:
                with suppress(ConflictError, ForbiddenError):
                    if seat:
                        lobby.join(room, seat.player, ready=ready, watching=watching)
            except NotFoundError:
                continue
            return room
        if player is None or not (seat or player.pk == race.host_id):
            raise ForbiddenError("not_in_race", _("Only its racers can call a rematch."))
        room = Race(
            variant=race.variant,
            difficulty=race.difficulty,
            host_id=race.host_id,
            is_public=race.is_public,
            limit_s=race.limit_s,
            previous_id=race.pk,
            series=race.series,
            number=race.number + 1,
            club_id=race.club_id,
        )
        if _try_to_open(room, player, racing=bool(seat), ready=ready, watching=watching):
            rooms_changed(race.code)
            return room
    raise _crowded()


def _joinable() -> QuerySet[Any]:
    """Public lobbies with a free seat, each with its count of the `seated`, and of `people`."""
    return (
        Race.objects.filter(is_public=True, starts_at=None, finished_at=None)
        .filter(Q(previous=None) | Q(created_at__lte=timezone.now() - REMATCH_RESERVED))
        .alias(seated=Count("racers"), people=Count("racers", filter=Q(racers__level="")))
        .filter(seated__lt=MAX_RACERS)
    )


def _rooms_for(player: Player, variant: Variant) -> QuerySet[Race]:
    """Where Quick race may seat the player, the likeliest to start first.

    A Quick racer who has dropped off for a moment still draws others, so that they wait together.
    One who has yet to clear a deal is kept from rooms whose hosts asked for a hard one.
    """
    quick = _others(player).filter(quick=True)
    has_cleared = Exists(player.games.filter(status=Game.Status.WON))
    rooms: QuerySet[Race] = (
        _joinable()
        .filter(variant=variant.key)
        .filter(~Q(difficulty__in=_TOO_HARD_AT_FIRST) | has_cleared)
        .exclude(barred=player)
        .alias(
            has_ready=Exists(_ready_others(player)),
            has_quick=Exists(presence.seen_lately(quick)),
        )
        .filter(Q(has_quick=True) | Exists(presence.around(_others(player))))
        .order_by("-has_ready", "-has_quick", "-people", "pk")
    )
    return rooms


def _waited_in_alone(race: Race, player: Player) -> QuerySet[Race]:
    """The race, while the player is ready in it by Quick race and no other person is ready."""
    return Race.objects.filter(
        ~Exists(_ready_others(player)),
        pk=race.pk,
        starts_at=None,
        racers__player=player,
        racers__quick=True,
        racers__ready=True,
    )


def _seats() -> QuerySet[Racer]:
    return Racer.objects.filter(race=OuterRef("pk"))


def _others(player: Player) -> QuerySet[Racer]:
    return _seats().exclude(player=player)


def _ready_others(player: Player) -> QuerySet[Racer]:
    return presence.around(_others(player).filter(ready=True))


def _try_to_open(race: Race, player: Player, *, racing: bool = True, **seat: bool) -> bool:
    """False if a unique constraint says that another room has the code, or came first."""
    limits.NEW_RACES.spend(player.pk)
    difficulty = Difficulty(race.difficulty) if race.difficulty else None
    race.deal = dealing.take_winnable(race.rules, MODE, player.pk, difficulty)
    race.host_id = race.host_id or player.pk
    race.limit_s = race.limit_s or LIMIT_S_A_PACK * race.rules.packs
    race.series = race.series or race.code
    try:
        with transaction.atomic():
            lock_player(player)
            if race.club_id and race.previous_id:
                # Held, so that a key which is being withdrawn is not passed on.
                before = Race.objects.select_for_update(no_key=True).get(pk=race.previous_id)
                race.screen_key = before.screen_key
            race.save()
            if race.previous_id:
                race.awaited.add(*_seats_before(race))
            if racing:
                lobby.add_seat(race, player, **seat)
            if race.previous_id and seating.bring_rivals_along(race):
                starting.reconsider(race)
            if race.club_id:
                club_changed(race.club_id)
    except IntegrityError:
        lobby.release_deal(race.deal_id)
        return False
    return True


def _seats_before(rematch: Race) -> QuerySet[Racer]:
    seats = Racer.objects.filter(PEOPLE, race=rematch.previous_id, second_seat=False)
    return seats.filter(player__memberships__club=rematch.club_id) if rematch.club_id else seats


def _require_room_in(club: Club, *, public: bool) -> None:
    if public:
        raise RefusalError("club_only", _("A race for a club cannot be public."))
    if club.races.filter(starts_at=None).count() >= MAX_LOBBIES_A_CLUB:
        message = ngettext(
            "A club can have %(count)d race waiting to begin. Join it instead.",
            "A club can have %(count)d races waiting to begin. Join one of them instead.",
            MAX_LOBBIES_A_CLUB,
        )
        raise ConflictError("too_many_races", message % {"count": MAX_LOBBIES_A_CLUB})


def _crowded() -> ConflictError:
    return ConflictError("crowded", _("Rooms are changing too fast to seat you. Try again."))
