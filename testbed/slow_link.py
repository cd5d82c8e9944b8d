"""A TCP relay in front of a local server, which can be made slow, silent or cut."""

import queue
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress


class SlowLink:
    def __init__(self, port: int, round_trip_s: float) -> None:
        """Only the websockets are delayed: a browser's own throttling leaves them out."""
        self._port = port
        self._delay_s = round_trip_s / 2
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._game_sockets: list[socket.socket] = []
        self._is_cut = False
        self._flowing = threading.Event()
        self._flowing.set()
        _spawn(self._accept)

    def stall(self) -> None:
        """Hold back what the websockets carry, and tell neither end. Pages still load."""
        self._flowing.clear()

    def cut(self) -> None:
        """Drop the websockets and whatever they have in flight, and refuse new ones."""
        self._is_cut = True
        while self._game_sockets:
            _shut(self._game_sockets.pop())

    def mend(self) -> None:
        self._is_cut = False
        self._flowing.set()

    def close(self) -> None:
        self.cut()
        self._flowing.set()
        _shut(self._listener)
        self._listener.close()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                _spawn(self._relay, self._listener.accept()[0])

    def _relay(self, near: socket.socket) -> None:
        with suppress(OSError), near, socket.create_connection(("127.0.0.1", self._port)) as far:
            is_game = near.recv(8, socket.MSG_PEEK).startswith(b"GET /ws/")
            if is_game:
                if self._is_cut:
                    return
                self._game_sockets += near, far
            for end in near, far:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            back = _spawn(self._carry, far, near, is_game)
            self._carry(near, far, is_game)
            back.join()

    def _carry(self, source: socket.socket, sink: socket.socket, is_game: bool) -> None:
        in_flight: queue.SimpleQueue[tuple[float, bytes] | None] = queue.SimpleQueue()

        def deliver() -> None:
            with suppress(OSError):
                while sent := in_flight.get():
                    due, data = sent
                    if is_game:
                        time.sleep(max(0, due - time.monotonic()))
                        self._flowing.wait()
                    sink.sendall(data)
            _shut(sink)

        delivering = _spawn(deliver)
        with suppress(OSError):
            while data := source.recv(65536):
                in_flight.put((time.monotonic() + self._delay_s, data))
        in_flight.put(None)
        delivering.join()


def _spawn(function: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=function, args=arguments, daemon=True)
    thread.start()
    return thread


def _shut(end: socket.socket) -> None:
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
