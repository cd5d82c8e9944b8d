"""Several server processes on one listening socket. Daphne has no option for it."""

import logging
import os
import signal
import socket
import subprocess
import sys
import threading

from django.conf import settings

from pyramid_site import stopping

logger = logging.getLogger(__name__)


def supervise(listener: socket.socket, host: str, count: int) -> None:
    """Keep `count` processes serving until SIGTERM or Ctrl-C, and then wait while they drain."""
    is_stopping = threading.Event()
    children: list[subprocess.Popen[bytes]] = []

    def kill_children() -> None:
        for child in children:
            child.kill()

    stopping.stop_on_signal(
        is_stopping.set,
        limit_s=settings.PYRAMID_TIMEOUT_SECONDS + 2 * stopping.GRACE_S,
        give_up=kill_children,
    )
    descriptor = listener.fileno()
    command = [sys.executable, "-m", "pyramid_site", "serve", "--host", host, f"--fd={descriptor}"]

    def launch() -> subprocess.Popen[bytes]:
        return subprocess.Popen(command, pass_fds=[descriptor], stdin=subprocess.PIPE)

    children.extend(launch() for _ in range(count))
    while not is_stopping.wait(1):
        for index, child in enumerate(children):
            if child.poll() is not None:
                logger.warning("Process %d ended (%d); starting another.", child.pid, child.wait())
                children[index] = launch()
    listener.close()
    for child in children:
        child.terminate()
    for child in children:
        child.wait()


def stop_with_supervisor() -> None:
    """In a supervised process: its input closes when the supervisor dies, even by SIGKILL."""

    def wait() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=wait, daemon=True).start()
