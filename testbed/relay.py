"""A TCP relay in front of a local service, whose connections can die without a word."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    """Its kernel still acknowledges what a dead connection is sent, so TCP notices nothing."""

    def __init__(self, url: str) -> None:
        self._port = urlsplit(url).port or 0
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = url.replace(f":{self._port}", f":{self._listener.getsockname()[1]}")
        self._ends: list[socket.socket] = []
        self._dead: set[socket.socket] = set()
        self._is_away = False
        self.dies_at: bytes | None = None
        """When these bytes are next sent, all open connections die."""
        threading.Thread(target=self._accept, daemon=True).start()

    def lose_connections(self) -> None:
        """As after a failover: new ones work."""
        self._dead.update(self._ends)

    def go_away(self) -> None:
        self._is_away = True
        self.lose_connections()

    def come_back(self) -> None:
        self._is_away = False

    def close(self) -> None:
        for end in self._listener, *self._ends:
            with suppress(OSError), end:
                end.shutdown(socket.SHUT_RDWR)

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", self._port))
                self._ends += near, far
                if self._is_away:
                    self.lose_connections()
                for ends in (near, far), (far, near):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source: socket.socket, sink: socket.socket) -> None:
        with suppress(OSError):
            while data := source.recv(65536):
                if self.dies_at and self.dies_at in data:
                    self.dies_at = None
                    self.lose_connections()
                if source not in self._dead:
                    sink.sendall(data)
            if source not in self._dead:
                sink.shutdown(socket.SHUT_WR)
