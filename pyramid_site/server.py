"""Daphne, with the bounds and the orderly shutdown that it lacks.

This leans on Daphne's classes, which is why its minor version is pinned.
"""

import asyncio
import gc
import json
import logging
import socket
import struct
import sys
from contextlib import suppress
from typing import Any

from daphne.server import Server  # isort: skip  It installs the reactor that the rest use.
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.urls import get_resolver
from django.utils.translation import gettext_lazy, ngettext
from twisted.internet import defer, reactor

from games import solver_pool, writer
from pyramid_site import stopping
from pyramid_web import background, limits
from pyramid_web.asgi import Application
from pyramid_web.sockets import ReconnectError, open_sockets

logger = logging.getLogger(__name__)

MAX_UNREAD_MESSAGES = 2 * limits.MAX_LOG_LENGTH
MAX_UNSENT_BYTES = 512 * 1024


class BoundedWebSocket(WebSocketProtocol):  # type: ignore[misc]
    """Drops a client that sends faster than it is served, or that does not read."""

    def onConnect(self, request: Any) -> Any:  # noqa: N802
        # An ack is one small packet, which must not wait for a second.
        self.transport.setTcpNoDelay(True)
        return super().onConnect(request)

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        # Autobahn's own first formats a coloured debug line, whether or not it is logged.
        self._dataReceived(data)

    def onMessage(self, payload: bytes, is_binary: bool) -> None:  # noqa: N802
        if self.server.is_draining or self.state != self.STATE_OPEN:
            return  # Never acknowledged, so the client sends it again elsewhere.
        if self.application_queue.qsize() >= MAX_UNREAD_MESSAGES:
            self._cut_off()
        else:
            super().onMessage(payload, is_binary)

    def serverSend(self, content: str, binary: bool = False) -> None:  # noqa: N802
        """Autobahn's own would hold our messages to the limit meant for the client's."""
        if self.state != self.STATE_OPEN:
            return
        unsent = len(self.transport.dataBuffer) + self.transport._tempDataLen
        if unsent > MAX_UNSENT_BYTES:
            self._cut_off()
            return
        frame = _text_frame(content.encode())
        if not unsent:
            # Twisted would register the socket, wait a turn of the loop, and unregister it.
            written = self.transport.writeSomeData(frame)
            frame = frame[written:] if isinstance(written, int) else frame
        self.transport.write(frame)

    def _cut_off(self) -> None:
        while not self.application_queue.empty():
            self.application_queue.get_nowait()
        self.dropConnection(abort=True)


def _text_frame(payload: bytes) -> bytes:
    """RFC 6455, section 5.2: final, text, unmasked."""
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", 0x81, size) + payload
    if size < 1 << 16:
        return struct.pack("!BBH", 0x81, 126, size) + payload
    return struct.pack("!BBQ", 0x81, 127, size) + payload


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a large body as it arrives; Twisted would first store all of it."""

    _received = 0

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(0)
        self._count(length or 0)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if self._count(self.content.tell() + len(data)):
            super().handleContentChunk(data)

    def process(self) -> Any:
        return super().process() if self._count(0) else None

    def _count(self, size: int) -> bool:
        limit: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if self._received <= limit < size:
            body = _too_large(limit)
            self.transport.write(
                b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
                b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
                % (len(body), body)
            )
            # Closing on unread data would reset the connection, and lose the answer with it.
            asyncio.get_event_loop().call_later(2, self.transport.abortConnection)
        self._received = max(self._received, size)
        return self._received <= limit


def _too_large(limit: int) -> bytes:
    message = ngettext(
        "A request may hold %(limit)s byte.", "A request may hold %(limit)s bytes.", limit
    )
    return json.dumps({"code": "too_large", "message": message % {"limit": limit}}).encode()


class ArenaServer(Server):  # type: ignore[misc]
    is_draining = False

    def __init__(self, application: Application, listener: socket.socket) -> None:
        trust: bool = settings.PYRAMID_TRUST_PROXY
        super().__init__(
            application,
            endpoints=["adopted"],
            ready_callable=self._listen,
            websocket_max_message_size=limits.MAX_MESSAGE_BYTES,
            websocket_max_frame_size=limits.MAX_MESSAGE_BYTES,
            websocket_handshake_timeout=20,
            proxy_forwarded_address_header="X-Forwarded-For" if trust else None,
            proxy_forwarded_proto_header="X-Forwarded-Proto" if trust else None,
            signal_handlers=False,
            server_name="pyramid-arena",
        )
        self.endpoints: list[str] = []  # Daphne insists on one, but is handed its socket below.
        self._listener = listener

    def _listen(self) -> None:
        self.ws_factory.protocol = BoundedWebSocket
        build_channel = self.http_factory.buildProtocol

        def build_bounded_channel(address: Any) -> Any:
            channel = build_channel(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded_channel
        self.http_factory.timeOut = 120
        self._listener.setblocking(False)
        self._port = reactor.adoptStreamPort(
            self._listener.fileno(), self._listener.family, self.http_factory
        )
        self._listener.close()
        asyncio.get_event_loop().call_soon(background.start)

    def kill_all_applications(self) -> "defer.Deferred[None]":
        """Daphne calls this as it stops, and would cancel everything at once."""
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        logger.info("Stopping: committing the last moves and sending players to reconnect.")
        self.is_draining = True
        self._port.stopListening()
        try:
            async with asyncio.timeout(settings.PYRAMID_TIMEOUT_SECONDS):
                await asyncio.sleep(0.05)  # Messages already read reach the writer.
                await writer.flush()
                while self._is_serving():
                    await _send_sockets_away()
        except TimeoutError:
            logger.warning("Stopping without waiting any longer.")
            await _send_sockets_away()
        solver_pool.close()

    def _is_serving(self) -> bool:
        tasks = (details.get("application_instance") for details in self.connections.values())
        return any(task and not task.done() for task in tasks)


async def _send_sockets_away() -> None:
    goodbye = ReconnectError("restarting", gettext_lazy("The server is restarting."))
    for each in open_sockets():
        await each.refuse(goodbye)
    await asyncio.sleep(0.05)


def run(application: Application, listener: socket.socket, *, is_supervised: bool = False) -> None:
    """Serve on a listening socket until SIGTERM or Ctrl-C."""
    get_resolver().check()  # Imports every view now, and not during somebody's game.
    _tune_process()
    server = ArenaServer(application, listener)
    stopping.stop_on_signal(
        lambda: reactor.callFromThread(server.stop),
        limit_s=settings.PYRAMID_TIMEOUT_SECONDS + stopping.GRACE_S,
        # One Ctrl-C reaches a supervised process twice: from the terminal, and passed on.
        heeds_repeats=not is_supervised,
    )
    server.run()


def _tune_process() -> None:
    # Every write to a socket gives up the GIL; a thread that renders a page must hand it back soon.
    sys.setswitchinterval(0.0001)
    # A full collection stops everything, so keep it off what lives for ever.
    gc.freeze()
    if sys.platform != "win32":
        import resource

        # The usual 1,024 open files would be the first limit on players.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * limits.MAX_SOCKETS
        with suppress(ValueError, OSError):
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
