"""Only a few requests run at once, so that pages never crowd out moves."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from pyramid_web import metrics

T = TypeVar("T")

SLOTS = 8
_MOST_ASIDE = 200

_slots = asyncio.Semaphore(SLOTS)
# Threads are kept, and with them their connections to SQLite.
_threads = ThreadPoolExecutor(SLOTS + _MOST_ASIDE, "request")
_current = threading.local()


async def in_turn(respond: Callable[[], T]) -> T:
    loop, came = asyncio.get_running_loop(), time.monotonic()

    def run() -> T:
        _current.loop = loop
        return respond()

    async with _slots:
        metrics.REQUEST_WAIT.observe(time.monotonic() - came)
        return await loop.run_in_executor(_threads, run)


@contextmanager
def standing_aside() -> Iterator[None]:
    """Lend this request's slot to another for the length of a wait. Elsewhere it does nothing."""
    loop: asyncio.AbstractEventLoop | None = getattr(_current, "loop", None)
    if loop is None:
        yield
        return
    _current.loop = None
    loop.call_soon_threadsafe(_slots.release)
    try:
        yield
    finally:
        asyncio.run_coroutine_threadsafe(_slots.acquire(), loop).result()
        _current.loop = loop
