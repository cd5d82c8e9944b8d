import asyncio
import operator
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from pyramid_engine.layout import Layout
from pyramid_engine.position import Position
from pyramid_engine.solver import tasks
from pyramid_engine.solver.pool import Priority, SolverBusyError, SolverFailedError, SolverPool
from pyramid_engine.solver.verdicts import Goal
from pyramid_engine.solver.worker import MEMORY_LIMIT
from pyramid_engine.variants import CLASSIC
from testbed.waiting import wait_until
from tests.solver import jobs

HINT, DEAL, BACKGROUND = Priority
ROOT = Path(__file__).parents[2]


@pytest.fixture
def pool(request):
    pool = SolverPool(workers=getattr(request, "param", 2), queue_size=2)
    yield pool
    pool.close()


@pytest.fixture
def hold(pool, tmp_path):
    """Occupy a worker until `release` is called on the future that this gives."""

    def hold(priority, name):
        future = pool.submit(priority, jobs.hold, tmp_path, name)
        wait_until((tmp_path / f"{name}.begun").exists, f"{name} to begin")
        future.release = (tmp_path / f"{name}.released").touch
        future.pid = int((tmp_path / f"{name}.pid").read_text())
        return future

    return hold


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_worker_solves(pool):
    position = Position.dealt(Layout.from_seed(CLASSIC, "3"))
    solution = pool.submit(HINT, tasks.solve, position, Goal.SHORTEST, 60).result()
    assert (len(solution.moves), solution.optimal) == (64, True)


def test_workers_start_only_when_needed_and_are_kept(pool):
    assert pool.worker_pids() == []
    pids = [pool.submit(priority, os.getpid).result() for priority in Priority]
    assert pids == pool.worker_pids() * 3


def test_a_worker_is_nice_lean_and_bounded(pool):
    assert pool.submit(HINT, os.nice, 0).result() > min(os.nice(0), 18)
    assert not pool.submit(HINT, jobs.imported).result() & {"django", "numba", "pytest"}
    with pytest.raises(MemoryError):
        pool.submit(HINT, bytearray, MEMORY_LIMIT).result()


def test_errors_and_printing_do_not_cost_the_worker(pool):
    pid = pool.submit(HINT, os.getpid).result()
    with pytest.raises(ZeroDivisionError):
        pool.submit(HINT, operator.truediv, 1, 0).result()
    with pytest.raises(RuntimeError, match="ValueError"):
        pool.submit(HINT, jobs.raise_what_cannot_be_pickled).result()
    assert pool.submit(HINT, os.write, 1, b"noise").result() == 5
    assert pool.worker_pids() == [pid]


def test_waiting_jobs_run_by_priority_and_then_in_order(pool, hold, tmp_path):
    first, _ = hold(DEAL, "first"), hold(DEAL, "second")
    log = tmp_path / "log"
    queued = [(BACKGROUND, "review"), (DEAL, "deal"), (HINT, "hint1"), (HINT, "hint2")]
    futures = [pool.submit(priority, jobs.note, log, name) for priority, name in queued]
    first.release()
    for future in futures:
        future.result()
    assert log.read_text().split() == ["hint1", "hint2", "deal", "review"]


def test_owners_take_turns_and_each_has_one_worker_at_most(tmp_path):
    pool, log = SolverPool(workers=2, queue_size=8), tmp_path / "log"
    try:
        pool.submit(HINT, jobs.hold, tmp_path, "greedy", owner="greedy")
        greedy = [pool.submit(HINT, jobs.note, log, "greedy", owner="greedy") for _ in range(4)]
        with pytest.raises(SolverBusyError):
            pool.submit(HINT, jobs.note, log, "greedy", owner="greedy")
        pool.submit(DEAL, jobs.note, log, "other", owner="other").result()

        pool.submit(HINT, jobs.hold, tmp_path, "third", owner="third")
        late = pool.submit(HINT, jobs.note, log, "late", owner="late")
        (tmp_path / "greedy.released").touch()
        for job in (late, *greedy):
            job.result()
    finally:
        pool.close()
    assert log.read_text().split() == ["other", "late", *["greedy"] * 4]


@pytest.mark.parametrize("pool", [1, 2], indirect=True)
def test_background_work_neither_delays_a_hint_nor_fills_its_queue(pool, hold):
    hold(BACKGROUND, "review")
    waiting = [pool.submit(BACKGROUND, os.getpid) for _ in range(2)]
    with pytest.raises(SolverBusyError):
        pool.submit(BACKGROUND, os.getpid)
    assert pool.submit(HINT, operator.add, 6, 7).result() == 13
    assert not any(future.running() or future.done() for future in waiting)


def test_a_full_queue_is_busy_until_a_job_is_cancelled(pool, hold, tmp_path):
    first, _ = hold(HINT, "first"), hold(HINT, "second")
    log = tmp_path / "log"
    cancelled, _ = (pool.submit(HINT, jobs.note, log, name) for name in ("cancelled", "kept"))
    with pytest.raises(SolverBusyError):
        pool.submit(HINT, jobs.note, log, "refused")
    assert cancelled.cancel()
    last = pool.submit(HINT, jobs.note, log, "last")
    first.release()
    last.result()
    assert log.read_text().split() == ["kept", "last"]


def test_a_job_whose_worker_is_killed_runs_again(pool, hold):
    future = hold(HINT, "job")
    os.kill(future.pid, signal.SIGKILL)
    future.release()
    assert future.result() == "job"
    assert future.pid not in pool.worker_pids()


def test_a_job_that_kills_its_worker_is_tried_twice_only(pool, tmp_path):
    pid = pool.submit(HINT, os.getpid).result()
    os.kill(pid, signal.SIGKILL)  # A worker that died while idle does not use up a try.
    wait_until(lambda: not pool.worker_pids(), "the worker to die")
    with pytest.raises(SolverFailedError):
        pool.submit(HINT, jobs.die, tmp_path / "log").result()
    assert (tmp_path / "log").read_text().split() == ["tried", "tried"]
    assert pool.submit(HINT, operator.neg, 1).result() == -1


def test_a_hung_worker_is_replaced(pool, tmp_path):
    pid = pool.submit(HINT, os.getpid).result()
    future = pool.submit(HINT, jobs.hang_once, tmp_path / "hung", timeout_s=5)
    assert future.result() == "second try"
    assert has_ended(pid)


def test_closing_ends_the_workers_and_settles_every_future(pool, hold):
    running = hold(BACKGROUND, "review")
    waiting = pool.submit(BACKGROUND, os.getpid)
    pool.close()
    assert waiting.cancelled()
    assert isinstance(running.exception(), SolverFailedError)
    assert has_ended(running.pid)
    assert pool.worker_pids() == []
    with pytest.raises(SolverBusyError):
        pool.submit(HINT, os.getpid)


def test_threads_and_event_loops_share_a_pool(pool):
    async def ask(number):
        return await asyncio.wrap_future(pool.submit(Priority(number % 3), operator.neg, number))

    with ThreadPoolExecutor(2) as threads:
        answers = threads.map(lambda number: asyncio.run(ask(number)), range(100))
        assert list(answers) == [-number for number in range(100)]


def test_a_busy_worker_dies_with_its_parent_and_never_runs_its_main(tmp_path):
    script = tmp_path / "parent.py"
    script.write_text(
        "import pathlib, sys\n"
        "from pyramid_engine.solver import pool, tasks\n"
        "from tests.solver import jobs\n"
        "here = pathlib.Path(__file__).parent\n"
        "jobs.note(here / 'log', f'numba:{\"numba\" in sys.modules}')\n"
        "pool.SolverPool(1, 1).submit(pool.Priority.HINT, jobs.hold, here, 'job').result()\n"
    )
    parent = subprocess.Popen([sys.executable, script], env=os.environ | {"PYTHONPATH": str(ROOT)})
    try:
        wait_until((tmp_path / "job.begun").exists, "the job to begin")
    finally:
        parent.kill()
        parent.wait()
    wait_until(lambda: has_ended(int((tmp_path / "job.pid").read_text())), "the worker to end")
    assert (tmp_path / "log").read_text().split() == ["numba:False"]
