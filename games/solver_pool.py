"""This process's pool of solver workers."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from django.conf import settings
from django.utils.translation import gettext as _

from pyramid_engine.solver.pool import Priority, SolverBusyError, SolverPool
from pyramid_web import metrics
from pyramid_web.refusals import TooManyError

T = TypeVar("T")
QUEUE_SIZE = 32

_lock = threading.Lock()
_pool: SolverPool | None = None


def submit(
    priority: Priority, task: Callable[..., T], *args: Any, player_id: int | None = None
) -> Future[T]:
    """Queue one of `pyramid_engine.solver.tasks`, or refuse at once if the queue is full.

    The jobs of one player run one at a time, in turn with other players'.
    """
    global _pool
    with _lock:
        _pool = _pool or SolverPool(settings.PYRAMID_SOLVER_WORKERS, QUEUE_SIZE)
    try:
        return _pool.submit(priority, task, *args, owner=player_id)
    except SolverBusyError as error:
        raise TooManyError("busy", _("The solver is busy. Try again in a moment.")) from error


def close() -> None:
    if _pool is not None:
        _pool.close()


@metrics.sampler
def _measure_queues() -> None:
    for priority in Priority:
        metrics.SOLVER_QUEUE.labels(priority.name.lower()).set(
            _pool.waiting(priority) if _pool else 0
        )
