"""Work that a server process does besides answering: services, chores and one-off tasks.

Apps register services and chores as they load. None of it runs in a management command.
"""

import asyncio
import logging
import random
import threading
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from typing import Any, ParamSpec, TypeVar

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import InterfaceError, OperationalError

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Service = Callable[[], Coroutine[Any, Any, None]]

# Not the one thread that Channels shares, where a slow query would stall every socket.
_database_threads = ThreadPoolExecutor(3, "database")
_queue_thread = ThreadPoolExecutor(1, "queue")
_chore_threads = ThreadPoolExecutor(4, "chore")
_CHORE_PATIENCE = 12  # Nobody waits for a chore, and one may sweep a whole table.
_services: list[Service] = []
_tasks: set[asyncio.Task[None]] = set()
_loop: asyncio.AbstractEventLoop | None = None


def in_database(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Awaitable[T]:
    """Run ORM code off the event loop."""
    return _on(_database_threads, function)(*args, **kwargs)


def in_database_queue(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Awaitable[T]:
    """The same, one call at a time: for work that comes in waves and waits on the same locks."""
    return _on(_queue_thread, function)(*args, **kwargs)


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Start a task that outlives its caller, and log it if it fails."""
    task = asyncio.create_task(work, context=Context())
    _tasks.add(task)
    task.add_done_callback(_forget)
    return task


def service(run: Service) -> Service:
    """Register a coroutine function that runs as long as the process; it restarts if it fails."""
    _services.append(run)
    return run


def chore(*, every_s: float) -> Callable[[Callable[[], None]], Callable[[], None]]:
    """Register blocking work to run at start and then regularly. Every process runs it."""

    def register(work: Callable[[], None]) -> Callable[[], None]:
        threaded = _on(_chore_threads, work)

        async def repeat() -> None:
            while True:
                await threaded()
                await asyncio.sleep(every_s * random.uniform(0.8, 1.2))

        repeat.__name__ = work.__name__
        service(repeat)
        return work

    return register


def start() -> None:
    """Start the services on the running loop, once. Daphne has no lifespan event to do it."""
    global _loop
    if _loop is None:
        _loop = asyncio.get_running_loop()
        for run in _services:
            spawn(_keep_running(run))


def is_serving() -> bool:
    return _loop is not None and not _loop.is_closed()


def database_deadline_s() -> int | None:
    """How long this thread may wait for an answer. Commands, such as `migrate`, have no limit."""
    if not is_serving():
        return None
    is_chore = threading.current_thread().name.startswith("chore")
    return int(settings.PYRAMID_TIMEOUT_SECONDS) * (_CHORE_PATIENCE if is_chore else 1)


def call_on_loop(function: Callable[[], object]) -> None:
    """From any thread: call a function on the server's loop, if this process is a server."""
    if _loop is not None and not _loop.is_closed():
        _loop.call_soon_threadsafe(function, context=Context())


def _on(threads: ThreadPoolExecutor, function: Callable[P, T]) -> Callable[P, Awaitable[T]]:
    threaded: Callable[P, Awaitable[T]] = database_sync_to_async(
        function, thread_sensitive=False, executor=threads
    )
    return threaded


async def _keep_running(run: Service) -> None:
    while True:
        try:
            await run()
        except Exception as error:
            _log_failure(run.__name__, error)
        await asyncio.sleep(2)


def _forget(task: asyncio.Task[None]) -> None:
    _tasks.discard(task)
    if not task.cancelled() and (error := task.exception()):
        _log_failure(getattr(task.get_coro(), "__name__", "A task"), error)


def _log_failure(name: str, error: BaseException) -> None:
    if isinstance(error, OperationalError | InterfaceError):
        logger.warning("%s cannot reach the database: %s", name, error)
    else:
        logger.error("%s failed", name, exc_info=error)
