"""The players who have races open on this process, written to the database in batches."""

import asyncio
import secrets
from collections import Counter
from contextlib import suppress

from games.socket import GameSocket
from pyramid_web.background import in_database
from pyramid_web.sockets import open_sockets
from races import presence
from races.models import MODE

_RENEW_S = presence.LEASE.total_seconds() / 3
_BATCH_S = 0.2


class Visits:
    def __init__(self) -> None:
        self._lease_id = secrets.token_hex(8)
        self._sockets: Counter[presence.Visit] = Counter()
        self._unstored: set[presence.Visit] = set()
        self._has_unstored = asyncio.Event()
        self._stored_tables: set[str] = set()

    def count(self, code: str, player_id: int | None, step: int) -> None:
        """A socket opened (1) or closed (-1). Only a player's first and last are news."""
        if player_id is None:
            return
        visit = code, player_id
        was_there = visit in self._sockets
        self._sockets[visit] += step
        if not self._sockets[visit]:
            del self._sockets[visit]
        if was_there != (visit in self._sockets):
            self._unstored.add(visit)
            self._has_unstored.set()

    async def keep_stored(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_unstored.wait(), _RENEW_S)
            self._has_unstored.clear()
            tables = _open_tables()
            if self._unstored or self._sockets or tables or self._stored_tables:
                await self._store(tables)
            await asyncio.sleep(_BATCH_S)

    async def _store(self, tables: set[str]) -> None:
        changed, self._unstored = self._unstored, set()
        try:
            await in_database(presence.store, self._lease_id, set(self._sockets), changed, tables)
        except Exception:
            self._unstored |= changed
            raise
        self._stored_tables = tables


def _open_tables() -> set[str]:
    """The ids of the race games in play that have a socket here."""
    games = (
        each.live.game for each in open_sockets() if isinstance(each, GameSocket) and each.live
    )
    return {game.pk for game in games if game.mode == MODE and not game.is_over}
