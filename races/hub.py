"""This process's hub: it keeps the watched races in memory and tells their sockets what changed.

A move only leaves a note here. Four times a second the notes go to every process, and each room
that they touched is sent once. Everything else about a room is read again from the database when
some process says that it changed, and every few seconds in case that news was lost.
"""

import asyncio
import time
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, cast

from django.dispatch import receiver

from clubs import events
from games.live import LiveGame
from games.log import Entry
from games.signals import progress_committed
from pyramid_web import background, bus
from pyramid_web.background import in_database
from races import snapshots
from races.broadcast import Broadcast, Turns, Watcher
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
_REST_A_SEAT_S = 0.001
"""Each arrival and ending in a large room asks for a read, and one read must serve many."""


class _Room:
    __slots__ = ("broadcast", "newcomers", "race")

    def __init__(self) -> None:
        self.race: Snapshot | None = None
        self.broadcast = Broadcast()
        self.newcomers: set[Watcher] = set()
        """They hear nothing until a read that began after they came."""

    def holds(self, watcher: Watcher) -> bool:
        return watcher in self.newcomers or watcher in self.broadcast.watchers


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
        self._count_visit(watcher, 1)
        self.hear_of_changes([watcher.code])

    def discard(self, watcher: Watcher) -> None:
        room = self._rooms.get(watcher.code)
        if room is None or not room.holds(watcher):
            return
        room.broadcast.watchers.pop(watcher, None)
        room.newcomers.discard(watcher)
        self._count_visit(watcher, -1)
        if not (room.broadcast.watchers or room.newcomers):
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

    def hear_of_clubs(self, club_ids: list[str]) -> None:
        """Someone who is watching may have been removed."""
        races = (room.race for room in self._rooms.values())
        self.hear_of_changes(race.code for race in races if race and race.club_id in club_ids)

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
            turns = Turns()
            for code in list(self._unsent):
                self._unsent.discard(code)
                room = self._rooms.get(code)
                if room and room.race and not await room.broadcast.update(room.race, turns):
                    self._unsent.add(code)

    async def read_stale_rooms(self) -> None:
        while True:
            await self._has_stale.wait()
            codes = self._take_stale()
            largest = await self._read(codes)
            if len(codes) < _ROOMS_A_READ:
                await asyncio.sleep(max(_BATCH_S, largest * _REST_A_SEAT_S))

    async def distrust_memory(self) -> None:
        last = time.monotonic()
        while True:
            await asyncio.sleep(REREAD_WITHOUT_REDIS_S)
            interval_s = max(REREAD_S, len(self._rooms) / _ROOMS_REREAD_A_SECOND)
            if not bus.layer_is_up() or time.monotonic() - last >= interval_s:
                last = time.monotonic()
                self.hear_of_changes(self._rooms)

    def _count_visit(self, watcher: Watcher, step: int) -> None:
        if watcher.key is None:
            self.visits.count(watcher.code, watcher.player_id, step)

    def _take_stale(self) -> list[str]:
        """Those that have waited longest."""
        codes = list(islice(self._stale, _ROOMS_A_READ))
        for code in codes:
            del self._stale[code]
        if not self._stale:
            self._has_stale.clear()
        return codes

    async def _read(self, codes: list[str]) -> int:
        """Gives the size of the largest field that it read."""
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
            if race := races.get(code):
                self._replace(room, race)
            for watcher in room.broadcast.watchers.keys() | arrivals[code]:
                if not (race and race.admits(watcher.player_id, watcher.key or "")):
                    watcher.turn_away()
        for news in heard:
            self.hear_of_progress(news)
        turns = Turns()
        for code, room in rooms.items():
            if code in races and (welcome := arrivals[code] & room.newcomers):
                room.newcomers -= welcome
                if not room.broadcast.watchers:
                    self._unsent.discard(code)
                await room.broadcast.welcome(races[code], welcome, turns)
        return max((len(race.seats) for race in races.values()), default=0)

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


async def _next_tick(offset_s: float = 0) -> None:
    # Processes tick together, by the wall clock, so that news waits for one tick and not two.
    await asyncio.sleep(TICK_S - (time.time() - offset_s) % TICK_S + 0.002)


hub = Hub()
bus.subscribe(PROGRESS, hub.hear_of_progress)
bus.subscribe(ROOMS_CHANGED, hub.hear_of_changes)
bus.subscribe(events.CHANGES, hub.hear_of_clubs)
background.service(hub.publish_progress)
background.service(hub.send_changes)
background.service(hub.read_stale_rooms)
background.service(hub.distrust_memory)
background.service(hub.visits.keep_stored)


@receiver(progress_committed)
def _note_moves(entries: list[Entry], **_: Any) -> None:
    hub.note_moves(entries)
