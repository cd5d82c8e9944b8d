from typing import Annotated, Any, Literal

from django.http import HttpRequest
from ninja import Body, Field, Router, Schema
from pydantic import BaseModel, StrictBool, StrictInt

from clubs.access import get_club
from players.guests import ensure_player, viewer
from pyramid_engine.blind.levels import Level
from pyramid_engine.solver.verdicts import Difficulty
from pyramid_engine.variants import VARIANTS
from pyramid_web.api import PAGE_SIZE, VariantKey, answers
from races import lobby, presence, rooms, snapshots
from races.lookup import get_race
from races.models import Phase, Race
from races.rivals import hurrying, seating

router = Router(tags=["races"])

Limit = Annotated[StrictInt, Field(ge=rooms.SHORTEST_LIMIT_S, le=rooms.LONGEST_LIMIT_S)]


class Seating(BaseModel):
    watching: StrictBool = Field(
        False, description="The caller will open the race's socket, and is away without it."
    )


class QuickRace(Seating):
    variant: VariantKey


class NewRace(QuickRace):
    public: StrictBool = Field(False, description="Listed for anyone to join, and rated.")
    limit_s: Limit | None = Field(None, description="600 if left out, or 1200 for `double`.")
    racing: StrictBool = Field(True, description="False for a host who takes no seat.")
    club: str | None = Field(None, description="The `id` of a club of the caller's: for it alone.")
    difficulty: Difficulty | None = Field(None, description="Of its deal. Any if left out.")


class NewRival(BaseModel):
    level: Level


class Readiness(BaseModel):
    ready: StrictBool = True


class Arrival(Seating):
    ready: StrictBool = Field(False, description="Sit down ready.")


class NewLimit(BaseModel):
    limit_s: Limit


class Removal(BaseModel):
    racer: StrictInt = Field(ge=1, lt=2**63, description="The `id` of one of the racers.")


class RaceCode(Schema):
    code: str


class RacerBody(BaseModel):
    id: int
    name: str
    guest: bool
    bot: bool = Field(description="A computer rival.")
    level: Level | None = Field(description="A computer rival's.")
    ready: bool
    quick: bool = Field(description="They came by Quick race.")
    connected: bool
    away: bool = Field(description="They had the race's socket, and have closed it.")
    status: Literal["active", "won", "resigned", "expired"] | None
    cleared: int
    taken: int = Field(description="A bit for each cleared pyramid place.")
    pass_number: int = Field(alias="pass")
    move_count: int
    time_ms: int | None
    rank: int | None = Field(description="The place if the race ended now.")
    place: int | None = Field(description="Null until the race has finished.")


class RaceBody(BaseModel):
    code: str
    variant: VariantKey
    difficulty: Difficulty | None = Field(description="Of its deal.")
    public: bool
    phase: Phase
    limit_s: int
    waits_until: str | None = Field(
        description="When the countdown begins with those who are ready, if nothing changes.",
        json_schema_extra={"format": "date-time"},
    )
    starts_at: str | None = Field(json_schema_extra={"format": "date-time"})
    seed_sha256: str
    host: int | None = Field(description="The host's `id` among the racers.")
    host_aside: str | None = Field(description="The name of a host who does not race.")
    rematch: str | None = Field(description="The code of the next race of the series.")
    awaited: list[str] = Field(description="The names of those still to come to a rematch.")
    time_decimals: int = Field(description="Digits of a second that tell its times apart: 1 to 3.")
    racers: list[RacerBody]
    me: int | None = Field(description="The caller's `id` among the racers.")
    game: str | None = Field(description="The caller's game, from the countdown on.")
    hosting: bool = Field(description="The caller is the host, with a seat or without.")


class OpenRooms(BaseModel):
    rows: list[RaceBody]


_AS_RACE: dict[str, Any] = {"response": answers(RaceBody), "by_alias": True}
_UNREADY = Arrival(ready=False, watching=False)
_UNWATCHED = Seating(watching=False)
_READY = Readiness()


@router.post("races", response=answers(RaceCode))
def open_room(request: HttpRequest, wanted: NewRace) -> Race:
    """Open a room, with the caller as its host and first racer."""
    club = None if wanted.club is None else get_club(viewer(request), wanted.club)
    return rooms.open_room(
        ensure_player(request),
        VARIANTS[wanted.variant],
        public=wanted.public,
        limit_s=wanted.limit_s,
        watching=wanted.watching,
        racing=wanted.racing,
        club=club,
        difficulty=wanted.difficulty,
    )


@router.get("races", response=answers(OpenRooms), by_alias=True)
def list_open_rooms(request: HttpRequest) -> dict[str, Any]:
    """Up to 50 public rooms that can be joined, fullest first."""
    codes = list(rooms.open_rooms().values_list("code", flat=True)[:PAGE_SIZE])
    found = snapshots.read(codes)
    return {"rows": [found[code].to_json(request.user.pk) for code in codes if code in found]}


@router.post("races/quick", response=answers(RaceCode))
def quick_race(request: HttpRequest, wanted: QuickRace) -> Race:
    """Sit down, ready, in an open public room; or open one."""
    return rooms.quick_race(
        ensure_player(request), VARIANTS[wanted.variant], watching=wanted.watching
    )


@router.get("races/{code}", **_AS_RACE)
def show_race(request: HttpRequest, code: str) -> dict[str, Any]:
    """How the race stands. `/ws/races/CODE/` sends the same whenever it changes."""
    race = get_race(request, code)
    presence.note_poll(race, request.user.pk)
    return _body(request, race)


@router.post("races/{code}/match", response=answers(RaceCode))
def match(request: HttpRequest, code: str, wanted: Body[Seating] = _UNWATCHED) -> Race:
    """For a Quick racer with nobody ready: move to a room where someone is, or else stay."""
    race, player = get_race(request, code), viewer(request)
    return rooms.match(race, player, watching=wanted.watching) if player else race


@router.post("races/{code}/match-bot", response=answers(RaceCode))
def match_bot(request: HttpRequest, code: str, wanted: Body[Seating] = _UNWATCHED) -> Race:
    """For a Quick racer with nobody ready: begin a race against a computer near their own pace."""
    race = get_race(request, code)
    seat = lobby.require_seat(race, viewer(request))
    return rooms.race_a_rival(race, seat.player, watching=wanted.watching)


@router.post("races/{code}/bot", **_AS_RACE)
def seat_bot(request: HttpRequest, code: str, wanted: NewRival) -> dict[str, Any]:
    """For the host, in the lobby: seat one more computer rival. `remove` unseats it."""
    race = get_race(request, code)
    seating.seat_rival(race, viewer(request), wanted.level)
    return _body(request, race)


@router.post("races/{code}/hurry", **_AS_RACE)
def hurry(request: HttpRequest, code: str) -> dict[str, Any]:
    """Once every person has finished: have the computer rivals' games worked out at once."""
    race = get_race(request, code)
    hurrying.hurry(race, viewer(request))
    return _body(request, race)


@router.post("races/{code}/join", **_AS_RACE)
def join(request: HttpRequest, code: str, wanted: Body[Arrival] = _UNREADY) -> dict[str, Any]:
    race = get_race(request, code)
    if viewer(request) is None:
        lobby.require_room_for(race, None)  # So that a refused request makes no guest.
    lobby.join(race, ensure_player(request), ready=wanted.ready, watching=wanted.watching)
    return _body(request, race)


@router.post("races/{code}/leave", response=answers(RaceCode))
def leave(request: HttpRequest, code: str) -> Race:
    """Free the seat; or, once the countdown has begun, give the game up."""
    race = get_race(request, code)
    lobby.refuse_if_round(race)
    if player := viewer(request):
        lobby.leave(race, player)
    return race


@router.post("races/{code}/ready", **_AS_RACE)
def ready(request: HttpRequest, code: str, wanted: Body[Readiness] = _READY) -> dict[str, Any]:
    """The countdown begins when two or more are there and all are ready."""
    race = get_race(request, code)
    lobby.set_ready(race, viewer(request), ready=wanted.ready)
    return _body(request, race)


@router.post("races/{code}/start", **_AS_RACE)
def start(request: HttpRequest, code: str) -> dict[str, Any]:
    """For the host: begin the countdown with all who are not away, ready or not."""
    race = get_race(request, code)
    lobby.start(race, viewer(request))
    return _body(request, race)


@router.post("races/{code}/sit-out", **_AS_RACE)
def sit_out(request: HttpRequest, code: str) -> dict[str, Any]:
    """For the host, in the lobby: go on running the race, without a seat. `join` takes one."""
    race = get_race(request, code)
    lobby.sit_out(race, viewer(request))
    return _body(request, race)


@router.post("races/{code}/limit", **_AS_RACE)
def set_limit(request: HttpRequest, code: str, wanted: NewLimit) -> dict[str, Any]:
    """For the host, in the lobby."""
    race = get_race(request, code)
    lobby.set_limit(race, viewer(request), wanted.limit_s)
    return _body(request, race)


@router.post("races/{code}/remove", **_AS_RACE)
def remove(request: HttpRequest, code: str, wanted: Removal) -> dict[str, Any]:
    """For the host, in the lobby. A person cannot join this room again."""
    race = get_race(request, code)
    lobby.remove(race, viewer(request), wanted.racer)
    return _body(request, race)


@router.post("races/{code}/rematch", response=answers(RaceCode))
def rematch(request: HttpRequest, code: str, wanted: Body[Arrival] = _UNREADY) -> Race:
    """The next room of the series, the same for all who ask. A racer who asks is seated in it."""
    return rooms.rematch(
        get_race(request, code), viewer(request), ready=wanted.ready, watching=wanted.watching
    )


def _body(request: HttpRequest, race: Race) -> dict[str, Any]:
    return snapshots.read_one(race.code).to_json(request.user.pk)
