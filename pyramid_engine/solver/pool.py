"""A bounded pool of solver processes, in which hints go first and callers take turns.

`ProcessPoolExecutor` will not do: it has no priorities, one dead worker breaks it for good, its
workers outlive a killed parent, and they either fork the parent or run its `__main__` again.
"""

import bisect
import itertools
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, TypeVar

Result = TypeVar("Result")


class Priority(IntEnum):
    HINT = 0
    DEAL = 1
    BACKGROUND = 2


class SolverBusyError(RuntimeError):
    """The queue is full, or the pool is closed."""


class SolverFailedError(RuntimeError):
    """A job lost its worker twice, or the pool was closed under it."""


_TIMEOUT_S = {Priority.HINT: 90.0, Priority.DEAL: 120.0, Priority.BACKGROUND: 600.0}
"""When a worker counts as hung. A first job may have to compile the search on a slow machine."""


@dataclass(order=True)
class _Job:
    priority: Priority
    turn: int
    """An owner's next job comes a turn after their last, behind everyone else's first."""
    number: int
    call: bytes = field(compare=False)
    timeout_s: float = field(compare=False)
    owner: Hashable = field(compare=False)
    future: Future[Any] = field(compare=False, default_factory=Future)


def _is_of(job: _Job, owner: Hashable) -> bool:
    return owner is not None and job.owner == owner


class _Worker:
    """One process, started when first needed and again whenever it is lost."""

    def __init__(self) -> None:
        self.job: _Job | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._retired = False
        self._lock = threading.Lock()

    @property
    def pid(self) -> int | None:
        process = self._process
        return process.pid if process and process.poll() is None else None

    def run(self, job: _Job) -> tuple[Any, BaseException | None]:
        """The job's result or its error. A job that loses its process is tried once more."""
        for _ in range(2):
            try:
                outcome = self._exchange(job)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                self._discard()
                continue
            try:
                result, error = pickle.loads(outcome)
            except Exception as unreadable:
                return None, unreadable
            return result, error
        return None, SolverFailedError("The solver stopped before it could answer.")

    def retire(self) -> None:
        self._retired = True
        self._discard()

    def _exchange(self, job: _Job) -> bytes:
        if self.pid is None:
            self._discard()
        with self._lock:
            if self._retired:
                raise EOFError
            process = self._process = self._process or _spawn()
        assert process.stdin
        assert process.stdout
        watchdog = threading.Timer(job.timeout_s, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            pickle.dump(job.call, process.stdin)
            process.stdin.flush()
            outcome: bytes = pickle.load(process.stdout)
            return outcome
        finally:
            watchdog.cancel()

    def _discard(self) -> None:
        with self._lock:
            process, self._process = self._process, None
            if process:
                process.kill()
                with suppress(OSError), process:  # Closes the pipes and reaps it.
                    pass
                process.wait()


def _spawn() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "pyramid_engine.solver.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={
            **os.environ,
            "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
            "OPENBLAS_NUM_THREADS": "1",
        },
    )


class SolverPool:
    """Runs picklable functions in other processes. Any thread may call it, and it never blocks.

    Background jobs always leave one worker for the rest, so a pool has at least two.
    `queue_size` bounds the waiting jobs of each priority, so none can crowd out another.

    Jobs with the same `owner` run one at a time, and take turns with other owners'. Half of a
    queue is kept for owners with nothing in it.
    """

    def __init__(self, workers: int, queue_size: int) -> None:
        if workers < 1 or queue_size < 0:
            raise ValueError("A pool needs a worker, and a queue size of 0 or more.")
        self._workers = [_Worker() for _ in range(max(workers, 2))]
        self._queue_size = queue_size
        self._waiting: list[_Job] = []
        self._numbers = itertools.count()
        self._turn = 0
        self._lock = threading.Lock()
        self._closed = False

    def submit(
        self,
        priority: Priority,
        function: Callable[..., Result],
        *args: Any,
        timeout_s: float | None = None,
        owner: Hashable = None,
    ) -> Future[Result]:
        """Queue `function(*args)`. A worker that takes more than `timeout_s` over it is hung."""
        call = pickle.dumps((function, args))
        with self._lock:
            if self._closed:
                raise SolverBusyError("The solver is shutting down.")
            self._waiting = [job for job in self._waiting if not job.future.cancelled()]
            own = [job for job in (*self._running(), *self._waiting) if _is_of(job, owner)]
            if not self._has_room(priority, owner):
                raise SolverBusyError("The solver is busy. Try again in a moment.")
            turn = max([self._turn, *(job.turn + 1 for job in own)])
            limit_s = timeout_s or _TIMEOUT_S[priority]
            job = _Job(priority, turn, next(self._numbers), call, limit_s, owner)
            bisect.insort(self._waiting, job)
            self._dispatch()
        return job.future

    def close(self) -> None:
        """Cancel the waiting jobs and end the workers. Running jobs fail."""
        with self._lock:
            self._closed = True
            waiting, self._waiting = self._waiting, []
        for job in waiting:
            job.future.cancel()
        for worker in self._workers:
            worker.retire()

    def worker_pids(self) -> list[int]:
        return [pid for worker in self._workers if (pid := worker.pid) is not None]

    def waiting(self, priority: Priority) -> int:
        return sum(job.priority == priority for job in self._waiting)

    def _running(self) -> list[_Job]:
        return [worker.job for worker in self._workers if worker.job]

    def _has_room(self, priority: Priority, owner: Hashable) -> bool:
        own = sum(job.priority == priority and _is_of(job, owner) for job in self._waiting)
        if own:  # The other half is kept for those who have nothing waiting.
            return self.waiting(priority) < self._queue_size // 2
        return self.waiting(priority) < self._queue_size or bool(self._idle_worker(priority, owner))

    def _idle_worker(self, priority: Priority, owner: Hashable) -> _Worker | None:
        running = self._running()
        in_background = sum(job.priority == Priority.BACKGROUND for job in running)
        if priority == Priority.BACKGROUND and in_background == len(self._workers) - 1:
            return None
        if any(_is_of(job, owner) for job in running):
            return None
        return next((worker for worker in self._workers if worker.job is None), None)

    def _dispatch(self) -> None:
        for job in list(self._waiting):
            if worker := self._idle_worker(job.priority, job.owner):
                self._waiting.remove(job)
                if job.future.set_running_or_notify_cancel():
                    worker.job, self._turn = job, max(self._turn, job.turn)
                    threading.Thread(
                        target=self._attend, args=(worker, job), name="solver", daemon=True
                    ).start()

    def _attend(self, worker: _Worker, job: _Job) -> None:
        result, error = worker.run(job)
        with self._lock:
            worker.job = None
            self._dispatch()
        if error is None:
            job.future.set_result(result)
        else:
            job.future.set_exception(error)
