"""Jobs for the pool's tests. Workers import them, so they need a module of their own."""

import os
import signal
import sys
import threading
import time


def hold(folder, name):
    """Say that the job has begun, and in which process, then run until it is released."""
    (folder / f"{name}.pid").write_text(str(os.getpid()))
    (folder / f"{name}.begun").touch()
    while not (folder / f"{name}.released").exists():
        time.sleep(0.01)
    return name


def note(log, name):
    with log.open("a") as file:
        file.write(f"{name} ")


def die(log):
    note(log, "tried")
    os.kill(os.getpid(), signal.SIGKILL)


def hang_once(marker):
    if not marker.exists():
        marker.touch()
        os.kill(os.getpid(), signal.SIGSTOP)
    return "second try"


def raise_what_cannot_be_pickled():
    raise ValueError(threading.Lock())


def imported():
    return {name.partition(".")[0] for name in sys.modules}
