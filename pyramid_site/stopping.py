"""SIGTERM and Ctrl-C end a process within a limit, whatever is stuck in it."""

import logging
import os
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

logger = logging.getLogger(__name__)

GRACE_S = 2
"""For a process to end once it has stopped waiting for its work."""
_STOPS = (signal.SIGTERM, signal.SIGINT)


def stop_on_signal(
    begin: Callable[[], object],
    *,
    limit_s: float,
    heeds_repeats: bool = True,
    give_up: Callable[[], object] = lambda: None,
) -> None:
    """Call `begin` at the first signal. At a second, or after `limit_s`, `give_up` and exit.

    Both are called in a thread. Python runs its handlers in the main one, which may be what is
    stuck, and at exit it waits without a limit for every other.
    """
    signals, sender = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.detach())
    for number in _STOPS:
        signal.signal(number, lambda *_: None)

    def next_stop() -> int:
        """Every signal that has a handler comes this way."""
        return next(number for (number,) in iter(lambda: signals.recv(1), b"") if number in _STOPS)

    def watch() -> None:
        next_stop()
        begin()
        reason, status = "Stopping now, with work unfinished.", 0
        if heeds_repeats:
            signals.settimeout(limit_s)
            with suppress(TimeoutError):
                reason, status = "Stopping at once.", 128 + next_stop()
        else:
            threading.Event().wait(limit_s)
        give_up()
        _exit(reason, status)

    threading.Thread(target=watch, name="stopping", daemon=True).start()


def _exit(reason: str, status: int) -> NoReturn:
    """No acknowledged move is lost by this: each was committed first."""
    with suppress(RuntimeError):  # Python 3.12 starts no thread once it has begun to exit.
        threading.Timer(1, os._exit, [status]).start()  # Even the log can block.
    logger.warning(reason)
    os._exit(status)
