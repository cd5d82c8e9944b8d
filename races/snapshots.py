"""A race as everyone may see it: progress, and never a card or a move."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F

from clubs.models import Member
from games.models import Game
from games.ranking import placing_score, ranked
from games.verdicts import Reason, having
from pyramid_engine.layout import seed_sha256
from pyramid_web.durations import decimals_to_tell_apart
from races import presence, starting
from races.codes import key_opens
from races.lookup import NoRaceError
from races.models import Phase, Race, Racer


class Progress(NamedTuple):
    """How a game stands after `log_length` entries, which makes that its version."""

    log_length: int = 0
    taken: int = 0
    move_count: int = 0
    pass_number: int = 1
    time_ms: int | None = None

    @property
    def cleared(self) -> int:
        return self.taken.bit_count()


@dataclass(slots=True)
class Seat:
    id: int
    player_id: int
    second_seat: bool
    name: str
    is_guest: bool
    level: str
    ready: bool
    quick: bool
    connected: bool
    away: bool
    place: int | None
    game_id: str | None
    status: str | None
    is_struck: bool
    progress: Progress

    def advance(self, progress: Progress) -> bool:
        """Take news of the game unless it is old, and say whether it was new."""
        if progress.log_length <= self.progress.log_length:
            return False
        self.progress = progress
        if progress.time_ms is not None:
            self.status = Game.Status.WON.value
        return True

    def to_json(self, rank: int | None) -> dict[str, Any]:
        progress = self.progress
        return {
            "id": self.id,
            "name": self.name,
            "guest": self.is_guest,
            "bot": bool(self.level),
            "level": self.level or None,
            "ready": self.ready,
            "quick": self.quick,
            "connected": self.connected,
            "away": self.away,
            "status": self.status,
            "cleared": progress.cleared,
            "taken": progress.taken,
            "pass": progress.pass_number,
            "move_count": progress.move_count,
            "time_ms": progress.time_ms,
            "rank": rank,
            "place": self.place,
        }


@dataclass(slots=True)
class Snapshot:
    id: int
    code: str
    variant: str
    difficulty: str
    is_public: bool
    limit_s: int
    host_id: int | None
    waits_until: datetime | None
    starts_at: datetime | None
    finished_at: datetime | None
    rematch_code: str | None
    host_name: str | None
    club_id: str | None
    screen_key: str
    seed_sha256: str
    seats: list[Seat] = field(default_factory=list)
    awaited: list[str] = field(default_factory=list)
    awaits_host: bool = False
    members: set[int] = field(default_factory=set)
    """Of its club, if it has one."""
    _first_seats: dict[int | None, Seat] = field(default_factory=dict, compare=False)
    """By player."""

    @property
    def phase(self) -> Phase:
        return Phase.of(self.starts_at, self.finished_at)

    def admits(self, player_id: int | None, key: str) -> bool:
        return self.club_id is None or player_id in self.members or key_opens(self.screen_key, key)

    def shared_json(self) -> dict[str, Any]:
        """The fields that are the same for every viewer."""
        standings = ranked(
            self.seats, lambda seat: placing_score(seat.progress, is_struck=seat.is_struck)
        )
        ranks = {seat.id: rank for rank, seat in standings} if self.starts_at else {}
        host = self.seat_of(self.host_id)
        return {
            "code": self.code,
            "variant": self.variant,
            "difficulty": self.difficulty or None,
            "public": self.is_public,
            "phase": self.phase.value,
            "limit_s": self.limit_s,
            "waits_until": _iso(self.waits_until),
            "starts_at": _iso(self.starts_at),
            "seed_sha256": self.seed_sha256,
            "host": host and host.id,
            "host_aside": None if host or self.awaits_host else self.host_name,
            "rematch": self.rematch_code,
            "awaited": self.awaited,
            "time_decimals": decimals_to_tell_apart(seat.progress.time_ms for _, seat in standings),
            "racers": [seat.to_json(ranks.get(seat.id)) for seat in self.seats],
        }

    def own_json(self, player_id: int | None) -> dict[str, Any]:
        seat = self.seat_of(player_id)
        is_host = player_id is not None and player_id == self.host_id
        return {"me": seat and seat.id, "game": seat and seat.game_id, "hosting": is_host}

    def to_json(self, player_id: int | None) -> dict[str, Any]:
        return self.shared_json() | self.own_json(player_id)

    def seat_of(self, player_id: int | None) -> Seat | None:
        return self._first_seats.get(player_id)

    def add(self, seat: Seat) -> None:
        self.seats.append(seat)
        if not seat.second_seat:
            self._first_seats[seat.player_id] = seat


def _iso(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="milliseconds") if moment else None


_RACE = (
    "pk code variant deal__difficulty is_public limit_s host waits_until starts_at finished_at "
    "rematch__code host__name club screen_key deal__seed"
).split()
_SEAT = (
    "pk player second_seat player__name player__is_guest level ready quick connected away place "
    "game game__status is_struck"
).split()
_PROGRESS = [F(f"game__{name}") for name in Progress._fields]


def read(codes: Collection[str]) -> dict[str, Snapshot]:
    """Those of these races that exist, by code, in a few queries however many there are."""
    races: dict[int, Snapshot] = {}
    row: Any
    for *row, seed in Race.objects.filter(code__in=codes).values_list(*_RACE):
        races[row[0]] = Snapshot(*row, seed_sha256=seed_sha256(seed))  # type: ignore[misc]
    # Seats are read second, so a race that has begun always has its games, and then its places.
    seats = presence.with_presence(Racer.objects.filter(race__in=races)).order_by("place", "pk")
    seats = seats.annotate(is_struck=having({Reason.STRUCK}, via="game__"))
    for race_id, *row in seats.values_list("race", *_SEAT, *_PROGRESS):
        seat, progress = row[: len(_SEAT)], Progress(*row[len(_SEAT) :])
        known = Progress() if progress.log_length is None else progress
        races[race_id].add(Seat(*seat, progress=known))  # type: ignore[misc]
    lobbies = [race.id for race in races.values() if race.starts_at is None]
    awaited = starting.still_to_come().filter(race__in=lobbies).order_by("racer")
    for race_id, player_id, name in awaited.values_list(
        "race", "racer__player", "racer__player__name"
    ):
        races[race_id].awaited.append(name)
        races[race_id].awaits_host |= player_id == races[race_id].host_id
    _add_members([race for race in races.values() if race.club_id])
    return {race.code: race for race in races.values()}


def _add_members(races: list[Snapshot]) -> None:
    members: dict[str | None, set[int]] = {race.club_id: set() for race in races}
    for club_id, player_id in Member.objects.filter(club__in=members).values_list("club", "player"):
        members[club_id].add(player_id)
    for race in races:
        race.members = members[race.club_id]


def read_one(code: str) -> Snapshot:
    try:
        return read([code])[code]
    except KeyError:
        raise NoRaceError from None
