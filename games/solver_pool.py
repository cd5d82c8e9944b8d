"""This process's pool of solver workers."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from django.conf import settings
from django.utils.translation import gettext as _

from pyramid_engine.solver.pool import Priority, SolverBusyError, SolverPool
from pyramid_web.refusals import TooManyError

T = TypeVar("T")
QUEUE_SIZE = 32

_lock = threading.Lock()
_pool: SolverPool | None = None


def submit(priority: Priority, task: Callable[..., T], *args: Any) -> Future[T]:
    """Queue one of `pyramid_engine.solver.tasks`, or refuse at once if the queue is full."""
    global _pool
    with _lock:
        _pool = _pool or SolverPool(settings.PYRAMID_SOLVER_WORKERS, QUEUE_SIZE)
    try:
        return _pool.submit(priority, task, *args)
    except SolverBusyError as error:
        raise TooManyError("busy", _("The solver is busy. Try again in a moment.")) from error


def close() -> None:
    if _pool is not None:
        _pool.close()
