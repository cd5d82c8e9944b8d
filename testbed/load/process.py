"""A server process to measure."""

import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import psutil


class Measured:
    def __init__(self, process: subprocess.Popen[str], port: int) -> None:
        self.address = f"127.0.0.1:{port}"
        self._process = process
        self._usage = psutil.Process(process.pid)

    def cpu_s(self) -> float:
        times = self._usage.cpu_times()
        return times.user + times.system

    def resident_kb(self) -> float:
        return self._usage.memory_info().rss / 1000

    def leftovers(self) -> int:
        """How many sockets and games are still in its memory."""
        assert self._process.stdout is not None
        self._process.send_signal(signal.SIGUSR1)
        return int(self._process.stdout.readline())


@contextmanager
def serving(kind: str) -> Iterator[Measured]:
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        descriptor = listener.fileno()
        command = [sys.executable, "-m", "testbed.load.probed_server", kind, str(descriptor)]
        with subprocess.Popen(
            command, pass_fds=[descriptor], stdout=subprocess.PIPE, text=True
        ) as process:
            try:
                yield Measured(process, listener.getsockname()[1])
            finally:
                process.terminate()
