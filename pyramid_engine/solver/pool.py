"""A bounded pool of solver processes, in which hints go first.

`ProcessPoolExecutor` will not do: it has no priorities, one dead worker breaks it for good, its
workers outlive a killed parent, and they either fork the parent or run its `__main__` again.
"""

import itertools
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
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
    number: int
    call: bytes = field(compare=False)
    timeout_s: float = field(compare=False)
    future: Future[Any] = field(compare=False, default_factory=Future)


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
    """

    def __init__(self, workers: int, queue_size: int) -> None:
        if workers < 1 or queue_size < 0:
            raise ValueError("A pool needs a worker, and a queue size of 0 or more.")
        self._workers = [_Worker() for _ in range(max(workers, 2))]
        self._queue_size = queue_size
        self._waiting: list[_Job] = []
        self._numbers = itertools.count()
        self._lock = threading.Lock()
        self._closed = False

    def submit(
        self,
        priority: Priority,
        function: Callable[..., Result],
        *args: Any,
        timeout_s: float | None = None,
    ) -> Future[Result]:
        """Queue `function(*args)`. A worker that takes more than `timeout_s` over it is hung."""
        call = pickle.dumps((function, args))
        with self._lock:
            if self._closed:
                raise SolverBusyError("The solver is shutting down.")
            job = _Job(priority, next(self._numbers), call, timeout_s or _TIMEOUT_S[priority])
            rivals = sum(
                other.priority == priority and not other.future.cancelled()
                for other in self._waiting
            )
            if rivals >= self._queue_size and not self._idle_worker(priority):
                raise SolverBusyError("The solver is busy. Try again in a moment.")
            self._waiting = sorted(
                other for other in (*self._waiting, job) if not other.future.cancelled()
            )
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

    def _idle_worker(self, priority: Priority) -> _Worker | None:
        running = [worker.job.priority for worker in self._workers if worker.job]
        if priority == Priority.BACKGROUND and running.count(priority) == len(self._workers) - 1:
            return None
        return next((worker for worker in self._workers if worker.job is None), None)

    def _dispatch(self) -> None:
        while self._waiting and (worker := self._idle_worker(self._waiting[0].priority)):
            job = self._waiting.pop(0)
            if job.future.set_running_or_notify_cancel():
                worker.job = job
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
