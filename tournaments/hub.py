"""This process's watchers of tournaments. Each is read and encoded once, however many watch it.

It is read again when some process says that it changed, when its countdown ends, and every few
seconds in case that news was lost. A watcher is sent only what differs from what they last got.
"""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Protocol

from django.db import InterfaceError, OperationalError
from django.utils import translation
from pydantic_core import to_json

from pyramid_web import background, bus
from pyramid_web.background import in_database
from tournaments import access, snapshots
from tournaments.lookup import NoTournamentError
from tournaments.models import Phase, Tournament
from tournaments.news import TOURNAMENT_CHANGED
from tournaments.snapshots import Snapshot

logger = logging.getLogger(__name__)

REREAD_S = 4.0
REREAD_WITHOUT_REDIS_S = 1.0
_BATCH_S = 0.1
_CHARACTERS_A_SECOND = 10_000_000
"""A full lobby's news is large, so the joins of a rush go out a second's worth at a time."""
_SENDS_A_TURN = 16


class Watcher(Protocol):
    code: str
    key: str | None
    player_id: int | None
    language: str

    async def send_text(self, text: str) -> None: ...
    def turn_away(self) -> None: ...


class _Room:
    def __init__(self, code: str) -> None:
        self.code = code
        self.watchers: dict[Watcher, tuple[int, str] | None] = {}
        """What each was last sent: the version of the shared fields, and their own."""
        self.is_stale = asyncio.Event()
        self.latest: Snapshot | None = None
        self._shared = ""
        self._version = 0

    async def keep_informed(self) -> None:
        try:
            while self.watchers:
                self.is_stale.clear()
                reread_s = REREAD_S if bus.layer_is_up() else REREAD_WITHOUT_REDIS_S
                try:
                    reread_s = min(reread_s, await self._read_and_send())
                except (OperationalError, InterfaceError) as error:
                    logger.warning("Tournament %s cannot be read: %s", self.code, error)
                except Exception:
                    logger.exception("Tournament %s could not be sent", self.code)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.is_stale.wait(), reread_s)
        finally:
            del _rooms[self.code]

    async def _read_and_send(self) -> float:
        """Gives the seconds until the clock alone may change it."""
        watchers = list(self.watchers)  # Those who come later must not get an older reading.
        try:
            read = self.latest = await in_database(snapshots.read, self.code)
        except NoTournamentError:
            for watcher in watchers:
                watcher.turn_away()
            return REREAD_S
        sent = await self._send(read, watchers)
        tournament = read.tournament
        if access.attendance_is_stale(tournament) and any(
            read.is_run_by(watcher.player_id) for watcher in watchers
        ):
            await in_database(access.note_attendance, tournament)
        await asyncio.sleep(max(_BATCH_S, sent / _CHARACTERS_A_SECOND))
        if (
            read.shared["phase"] == Phase.COUNTDOWN
            and tournament.race
            and tournament.race.starts_at
        ):
            return max(0.01, tournament.race.starts_at.timestamp() - time.time())
        return REREAD_S

    async def _send(self, read: Snapshot, watchers: list[Watcher]) -> int:
        """Each viewer's own fields are spliced in front. Gives the number of characters sent."""
        if (shared := to_json(read.shared).decode()[1:]) != self._shared:
            self._shared, self._version = shared, self._version + 1
        sends = 0
        for watcher in filter(self.watchers.__contains__, watchers):
            if not read.is_open_to(watcher.player_id, watcher.key or ""):
                watcher.turn_away()
                continue
            with translation.override(watcher.language):
                own = to_json(read.own_json(watcher.player_id)).decode()[1:-1]
            if self.watchers[watcher] != (self._version, own):
                self.watchers[watcher] = self._version, own
                await watcher.send_text(f'{{"type":"tournament",{own},{shared}')
                sends += 1
                if sends % _SENDS_A_TURN == 0:
                    await asyncio.sleep(0)  # Lets moves and acks through.
        return sends * len(shared)


_rooms: dict[str, _Room] = {}


def add(watcher: Watcher) -> None:
    if (room := _rooms.get(watcher.code)) is None:
        room = _rooms[watcher.code] = _Room(watcher.code)
        background.spawn(room.keep_informed())
    room.watchers[watcher] = None
    room.is_stale.set()


def discard(watcher: Watcher) -> None:
    if room := _rooms.get(watcher.code):
        room.watchers.pop(watcher, None)


def reading_for_page(tournament: Tournament) -> Snapshot:
    """After a round, a whole field asks for the page at once. Its socket corrects any lag."""
    room = _rooms.get(tournament.code)
    read = room.latest if room and tournament.phase is Phase.BREAK else None
    if read and (read.shared["phase"], read.shared["round"]) == (Phase.BREAK, tournament.round):
        return read
    return snapshots.read(tournament.code)


def _hear_of_change(code: str) -> None:
    if room := _rooms.get(code):
        room.is_stale.set()


bus.subscribe(TOURNAMENT_CHANGED, _hear_of_change)
