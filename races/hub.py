"""This process's hub: it keeps the watched races in memory and tells their sockets what changed.

A move only leaves a note here. Four times a second the notes go to every process, and each room
that they touched is sent once. Everything else about a room is read again from the database when
some process says that it changed, and every few seconds in case that news was lost.
"""

import asyncio
import time
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, Protocol, cast

from django.dispatch import receiver
from pydantic_core import to_json

from games.live import LiveGame
from games.log import Entry
from games.signals import progress_committed
from pyramid_web import background, bus
from pyramid_web.background import in_database
from races import snapshots
from races.models import MODE, Phase
from races.news import ROOMS_CHANGED
from races.snapshots import Progress, Seat, Snapshot
from races.visits import Visits

PROGRESS = "race-progress"
"""A bus topic. Its payload maps game ids to the fields of their `Progress`."""

TICK_S = 0.25
NEWS_TRAVELS_S = 0.03
REREAD_S = 4.0
REREAD_WITHOUT_REDIS_S = 0.5
_BATCH_S = 0.05
_ROOMS_REREAD_A_SECOND = 20
_ROOMS_A_READ = 100
_SENDS_A_TURN = 32


class Watcher(Protocol):
    code: str
    player_id: int | None

    async def send_text(self, text: str) -> None: ...
    def race_is_gone(self) -> None: ...


class _Room:
    __slots__ = ("newcomers", "race", "watchers")

    def __init__(self) -> None:
        self.race: Snapshot | None = None
        self.watchers: set[Watcher] = set()
        self.newcomers: set[Watcher] = set()
        """They hear nothing until a read that began after they came."""


class Hub:
    def __init__(self) -> None:
        self._rooms: dict[str, _Room] = {}
        self._seats: dict[str, tuple[str, Seat]] = {}
        """A room's code and a seat, by game id."""
        self._unpublished: dict[str, Progress] = {}
        self._heard_while_reading: list[dict[str, Sequence[Any]]] | None = None
        self._unsent: set[str] = set()
        self._counting_down: set[str] = set()
        self._stale: dict[str, None] = {}
        self._has_stale = asyncio.Event()
        self.visits = Visits()

    def add(self, watcher: Watcher) -> None:
        self._rooms.setdefault(watcher.code, _Room()).newcomers.add(watcher)
        self.visits.count(watcher.code, watcher.player_id, 1)
        self.hear_of_changes([watcher.code])

    def discard(self, watcher: Watcher) -> None:
        room = self._rooms.get(watcher.code)
        if room is None or not (watcher in room.watchers or watcher in room.newcomers):
            return
        room.watchers.discard(watcher)
        room.newcomers.discard(watcher)
        self.visits.count(watcher.code, watcher.player_id, -1)
        if not (room.watchers or room.newcomers):
            self._forget_seats(self._rooms.pop(watcher.code))

    def note_moves(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if cast("LiveGame", entry.source).game.mode == MODE:
                time_ms = entry.at_ms if entry.won else None
                self._unpublished[entry.game_id] = Progress(
                    entry.seq, entry.taken, entry.move_count, entry.pass_number, time_ms
                )

    def hear_of_progress(self, news: dict[str, Sequence[Any]]) -> None:
        if self._heard_while_reading is not None:
            self._heard_while_reading.append(news)
        for game_id, fields in news.items():
            if known := self._seats.get(game_id):
                code, seat = known
                if seat.advance(Progress(*fields)):
                    self._unsent.add(code)

    def hear_of_changes(self, codes: Iterable[str]) -> None:
        if watched := [code for code in codes if code in self._rooms]:
            self._stale |= dict.fromkeys(watched)
            self._has_stale.set()

    async def publish_progress(self) -> None:
        while True:
            await _next_tick()
            if self._unpublished:
                bus.publish(PROGRESS, self._unpublished)
                self._unpublished = {}

    async def send_changes(self) -> None:
        while True:
            await _next_tick(NEWS_TRAVELS_S)
            self._note_starts()
            sent = 0
            for code in list(self._unsent):
                self._unsent.discard(code)
                room = self._rooms.get(code)
                if room and room.race:
                    await _send(room.race, room.watchers)
                    sent += len(room.watchers)
                if sent >= _SENDS_A_TURN:
                    sent = 0
                    await asyncio.sleep(0)  # Lets moves and acks through.

    async def read_stale_rooms(self) -> None:
        while True:
            await self._has_stale.wait()
            codes = self._take_stale()
            await self._read(codes)
            if len(codes) < _ROOMS_A_READ:
                await asyncio.sleep(_BATCH_S)

    async def distrust_memory(self) -> None:
        last = time.monotonic()
        while True:
            await asyncio.sleep(REREAD_WITHOUT_REDIS_S)
            interval_s = max(REREAD_S, len(self._rooms) / _ROOMS_REREAD_A_SECOND)
            if not bus.layer_is_up() or time.monotonic() - last >= interval_s:
                last = time.monotonic()
                self.hear_of_changes(self._rooms)

    def _take_stale(self) -> list[str]:
        """Those that have waited longest."""
        codes = list(islice(self._stale, _ROOMS_A_READ))
        for code in codes:
            del self._stale[code]
        if not self._stale:
            self._has_stale.clear()
        return codes

    async def _read(self, codes: list[str]) -> None:
        rooms = {code: room for code in codes if (room := self._rooms.get(code))}
        arrivals = {code: set(room.newcomers) for code, room in rooms.items()}
        heard = self._heard_while_reading = []
        try:
            races = await in_database(snapshots.read, codes)
        except Exception:
            self.hear_of_changes(codes)
            raise
        finally:
            self._heard_while_reading = None
        rooms = {code: room for code, room in rooms.items() if self._rooms.get(code) is room}
        for code, room in rooms.items():
            if code in races:
                self._replace(room, races[code])
            else:
                for watcher in room.watchers | arrivals[code]:
                    watcher.race_is_gone()
        for news in heard:
            self.hear_of_progress(news)
        for code, room in rooms.items():
            if code in races and (welcome := arrivals[code] & room.newcomers):
                room.newcomers -= welcome
                if not room.watchers:
                    self._unsent.discard(code)
                room.watchers |= welcome
                await _send(races[code], welcome)

    def _replace(self, room: _Room, race: Snapshot) -> None:
        for seat in race.seats:
            if seat.game_id:
                if known := self._seats.get(seat.game_id):
                    seat.advance(known[1].progress)
                self._seats[seat.game_id] = race.code, seat
        if race != room.race:
            self._unsent.add(race.code)
        if race.phase is Phase.COUNTDOWN:
            self._counting_down.add(race.code)
        room.race = race

    def _note_starts(self) -> None:
        for code in list(self._counting_down):
            room = self._rooms.get(code)
            if not (room and room.race and room.race.phase is Phase.COUNTDOWN):
                self._counting_down.remove(code)
                self._unsent.add(code)

    def _forget_seats(self, room: _Room) -> None:
        for seat in room.race.seats if room.race else ():
            self._seats.pop(seat.game_id or "", None)


async def _send(race: Snapshot, watchers: Iterable[Watcher]) -> None:
    """Encodes the race once, and splices each viewer's own fields in front."""
    shared = to_json(race.shared_json()).decode()[1:]
    for watcher in list(watchers):
        own = to_json(race.own_json(watcher.player_id)).decode()[1:-1]
        await watcher.send_text(f'{{"type":"race",{own},{shared}')


async def _next_tick(offset_s: float = 0) -> None:
    # Processes tick together, by the wall clock, so that news waits for one tick and not two.
    await asyncio.sleep(TICK_S - (time.time() - offset_s) % TICK_S + 0.002)


hub = Hub()
bus.subscribe(PROGRESS, hub.hear_of_progress)
bus.subscribe(ROOMS_CHANGED, hub.hear_of_changes)
background.service(hub.publish_progress)
background.service(hub.send_changes)
background.service(hub.read_stale_rooms)
background.service(hub.distrust_memory)
background.service(hub.visits.keep_stored)


@receiver(progress_committed)
def _note_moves(entries: list[Entry], **_: Any) -> None:
    hub.note_moves(entries)
