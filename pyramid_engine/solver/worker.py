"""A worker process of the pool: pickled jobs come in on stdin, and outcomes go out on stdout."""

import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import BinaryIO

NICENESS = 5
MEMORY_LIMIT = 1536 << 20
"""A backstop: the search keeps well under it by itself."""


def main() -> None:
    # Ctrl-C reaches the whole process group, and it is for the parent to say when work ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _limit_resources()
    outcomes = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(sys.stdin.buffer, jobs), daemon=True).start()
    while True:
        pickle.dump(_run(jobs.get()), outcomes)
        outcomes.flush()


def _limit_resources() -> None:
    if sys.platform == "win32":
        return
    import resource

    os.nice(NICENESS)
    with suppress(ValueError, OSError):  # A lower limit is in force, or the system has none.
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))


def _listen(pipe: BinaryIO, jobs: SimpleQueue[bytes]) -> None:
    """However the parent ends, its pipe closes, and this process ends too, even in mid-job."""
    try:
        while True:
            jobs.put(pickle.load(pipe))
    finally:
        os._exit(0)


def _run(job: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(job)
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        try:
            return pickle.dumps((None, error))
        except Exception:
            return pickle.dumps((None, RuntimeError(repr(error))))


if __name__ == "__main__":
    main()
