"""The group-commit writer: a process's pending moves all go to the database at once."""

import asyncio
import logging
from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

from django.db import connection

from games import log, storing
from games.signals import progress_committed
from pyramid_web import background, metrics
from pyramid_web.sockets import open_socket_count

logger = logging.getLogger(__name__)


class Listener(Protocol):
    """Hears exactly one of these for each entry that it submits, in order. None may wait."""

    async def committed(self, entry: log.Entry) -> None: ...
    async def conflicted(self, entry: log.Entry) -> None: ...
    async def failed(self, entry: log.Entry) -> None:
        """The database could not be reached; the entry may or may not be in the log."""


class _Receipt:
    def __init__(self) -> None:
        self.is_held: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

    async def committed(self, entry: log.Entry) -> None:
        self.is_held.set_result(True)

    async def conflicted(self, entry: log.Entry) -> None:
        self.is_held.set_result(False)

    failed = conflicted


_Pending = tuple[log.Entry, Listener]

# A commit costs as much as a dozen moves, so a busy process lets a few gather between commits.
_PAUSE_A_SOCKET_S = 0.00005
_LONGEST_PAUSE_S = 0.01
# Were a backlog to go in one commit, the event loop would have nothing to do while it waits.
_BATCH = 250

_thread = ThreadPoolExecutor(1, "writer")
_pending: list[_Pending] = []
_has_work = asyncio.Event()
_is_idle = asyncio.Event()
_is_idle.set()


def submit(entry: log.Entry, listener: Listener) -> None:
    _pending.append((entry, listener))
    _has_work.set()
    _is_idle.clear()


async def commit(entry: log.Entry) -> bool:
    """For a player with no socket, who waits for each move. If false, load the game anew."""
    receipt = _Receipt()
    submit(entry, receipt)
    return await asyncio.shield(receipt.is_held)


async def flush() -> None:
    """Wait until everything submitted has been answered."""
    await _is_idle.wait()


@background.service
async def _write_batches() -> None:
    while True:
        await _has_work.wait()
        while _pending:
            await _write_batch()
            if len(_pending) < _BATCH:
                await asyncio.sleep(min(open_socket_count() * _PAUSE_A_SOCKET_S, _LONGEST_PAUSE_S))
        _has_work.clear()
        _is_idle.set()


async def _write_batch() -> None:
    batch = _pending[:_BATCH]
    del _pending[:_BATCH]
    entries = [entry for entry, _ in batch]
    storing.note_commit_began()
    held = await asyncio.get_running_loop().run_in_executor(_thread, _commit, entries)
    storing.note_commit_ended(is_stored=held is not None)
    if held is None:
        for entry, listener in batch + _take_pending({entry.source for entry in entries}):
            await listener.failed(entry)
        return
    for (entry, listener), is_held in zip(batch, held, strict=True):
        await (listener.committed if is_held else listener.conflicted)(entry)
    if not all(held):
        stale = {entry.source for entry, is_held in zip(entries, held, strict=True) if not is_held}
        for entry, listener in _take_pending(stale):
            await listener.conflicted(entry)
        entries = [entry for entry, is_held in zip(entries, held, strict=True) if is_held]
    metrics.COMMIT_SIZE.observe(len(entries))
    metrics.MOVES.inc(len(entries))
    progress_committed.send_robust(None, entries=entries)


def _take_pending(sources: set[Hashable]) -> list[_Pending]:
    """Withdraw the entries that were built on one that did not reach the log."""
    taken = [item for item in _pending if item[0].source in sources]
    _pending[:] = [item for item in _pending if item[0].source not in sources]
    return taken


def _commit(entries: list[log.Entry]) -> list[bool] | None:
    # The thread keeps its connection, which may have died since the last batch. Trying again
    # is safe: entries that did commit count as duplicates.
    for is_last_try in (False, True):
        try:
            return log.commit(entries)
        except Exception as error:
            connection.close()
            if is_last_try:
                logger.warning("%d moves could not be committed: %r", len(entries), error)
    return None
