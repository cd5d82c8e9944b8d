"""Rivals' seats. A few players, made as they are first needed, sit in any number of rooms."""

from contextlib import suppress
from itertools import count

from django.db import IntegrityError, transaction
from django.utils.translation import ngettext

from players.models import Player
from players.names import rival_name
from pyramid_engine.blind.levels import Level
from pyramid_web.refusals import ConflictError
from races import lobby, starting
from races.models import PEOPLE, Race, Racer
from races.rivals.pace import USUAL_PACE_MS

MAX_RIVALS = 7


def seat_rival(race: Race, host: Player | None, level: Level, pace_ms: int | None = None) -> None:
    with lobby.as_host(race, host):
        lobby.require_room_for(race, None)
        if race.racers.exclude(PEOPLE).count() >= MAX_RIVALS:
            message = ngettext(
                "A room holds %(count)d computer rival.",
                "A room holds %(count)d computer rivals.",
                MAX_RIVALS,
            )
            raise ConflictError("too_many_bots", message % {"count": MAX_RIVALS})
        _add_seat(race, _player_for(race, level).pk, level, pace_ms or USUAL_PACE_MS[level])
        starting.reconsider(race)


def bring_rivals_along(rematch: Race) -> bool:
    """Seat those of the race before, as they were. False if it had none."""
    before = Racer.objects.filter(~PEOPLE, race=rematch.previous_id).order_by("pk")
    for seat in before:
        _add_seat(rematch, seat.player_id, seat.level, seat.pace_ms)
    return bool(before)


def _add_seat(race: Race, player_id: int, level: str, pace_ms: int | None) -> None:
    race.racers.create(player_id=player_id, ready=True, level=level, pace_ms=pace_ms)


def _player_for(race: Race, level: Level) -> Player:
    """The first of this level who is not in the room. A person may have had its name first."""
    free = Player.objects.filter(is_rival=True).exclude(seats__race=race)
    players = (free.filter(name=_ensure(rival_name(level, number))).first() for number in count(1))
    return next(filter(None, players))


def _ensure(name: str) -> str:
    if not Player.objects.named_like(name).exists():
        with suppress(IntegrityError), transaction.atomic():  # Another room may be making it.
            Player.objects.create_user(name, is_bot=True, is_rival=True)
    return name
