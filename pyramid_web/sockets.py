"""The base of every websocket: JSON messages, limits, and a clean-up that always runs."""

import asyncio
import time
from collections import Counter
from collections.abc import Coroutine, Iterator
from typing import Any

from channels.consumer import AsyncConsumer
from django.conf import settings
from django.http import QueryDict
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic_core import from_json, to_json

from pyramid_web import background, bus, limits, metrics
from pyramid_web.asgi import Event, Receive, Scope, Send
from pyramid_web.languages import SOCKET_OPTION, language_of_socket
from pyramid_web.middleware import as_refusal
from pyramid_web.refusals import ForbiddenError, RefusalError, TooManyError

Message = dict[str, Any]

SIGNED_OUT = "signed-out"
"""A bus topic. Its payload names a `player` id or a `session` digest whose sockets must close."""

_BANNED = gettext_lazy("An admin has banned you.")
_SIGNED_OUT = gettext_lazy("You were signed out.")

_open: set["JsonSocket"] = set()
_open_by_holder: Counter[int | str] = Counter()


class JsonSocket(AsyncConsumer):
    """Override `admit`, `opened`, `received` and `closed`; raise `RefusalError` to say no.

    Reach the database only through `background.in_database`, and other processes by the `bus`.
    """

    kind: str
    """Its label in the metrics."""
    player_id: int | None
    language: str
    """Active in its own tasks. What speaks to it from elsewhere must word things in it."""
    is_open = False

    async def admit(self) -> None:
        """Before the handshake ends. A refusal here denies it with HTTP 403."""

    async def opened(self) -> None:
        """A refusal here is sent as an `error`, and the socket is closed."""

    async def received(self, kind: str, message: Message) -> None:
        """A refusal here is sent as an `error`, and the socket stays open."""
        raise RefusalError(
            "unknown_type", _("There is no message of type %(type)s.") % {"type": repr(kind[:40])}
        )

    def closed(self) -> None:
        """Runs once after `opened` was called, however the socket ends."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Replaces Channels' loop, which makes a task and visits a shared thread for each message.
        self._scope: Scope = scope
        self._send: Send = send
        self.player_id = scope["player_id"]
        self.language = language_of_socket(scope)
        translation.activate(self.language)
        self._allowance = float(limits.MESSAGE_BURST)
        self._allowance_at = time.monotonic()
        self._tasks: set[asyncio.Task[None]] = set()
        await receive()
        try:
            await self.admit()
        except Exception as error:
            if as_refusal(error) is None:
                raise
            await send({"type": "websocket.close"})
            return
        await send({"type": "websocket.accept"})
        self.is_open = True
        if self._is_one_too_many():
            await self.refuse(TooManyError("too_many_sockets", _("Too many connections are open.")))
            return
        await self._serve(receive)

    @property
    def query(self) -> QueryDict:
        """A copy, to change freely."""
        query = QueryDict(self._scope["query_string"], mutable=True)
        query.pop(SOCKET_OPTION, None)
        return query

    @property
    def route(self) -> dict[str, Any]:
        """The values that the URL pattern captured."""
        values: dict[str, Any] = self._scope["url_route"]["kwargs"]
        return values

    async def send_message(self, message: Message) -> None:
        await self.send_text(to_json(message).decode())

    async def send_text(self, text: str) -> None:
        """Send JSON that is already encoded, as when many sockets get the same."""
        if self.is_open:
            await self._send({"type": "websocket.send", "text": text})

    async def refuse(self, refusal: RefusalError) -> None:
        """Close the socket. A close frame carries no reason, so an `error` goes first."""
        with translation.override(self.language):
            error = {"type": "error", **refusal.to_json()}
        await self.send_message(error)
        if self.is_open:
            self.is_open = False
            await self._send({"type": "websocket.close", "code": 4000 + refusal.status})

    def start_task(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Do something beside the flow of messages. It is cancelled when the socket closes."""

        async def in_own_language() -> None:
            translation.activate(self.language)
            await self._guarded(work)

        task = background.spawn(in_own_language())
        task.add_done_callback(lambda _: work.close())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _serve(self, receive: Receive) -> None:
        _open.add(self)
        metrics.SOCKETS.labels(self.kind).inc()
        _open_by_holder.update(self._holders())
        try:
            await self._guarded(self.opened(), closing=True)
            while (event := await receive())["type"] == "websocket.receive":
                if self.is_open:
                    await self._guarded(self._handle(event))
        finally:
            self.is_open = False
            _open.remove(self)
            metrics.SOCKETS.labels(self.kind).dec()
            for holder in self._holders():
                _open_by_holder[holder] -= 1
                if not _open_by_holder[holder]:
                    del _open_by_holder[holder]
            for task in self._tasks:
                task.cancel()
            self.closed()

    async def _guarded(self, work: Coroutine[Any, Any, None], *, closing: bool = False) -> None:
        try:
            await work
        except Exception as error:
            refusal = as_refusal(error)
            if refusal is None:
                await self.refuse(ReconnectError("server_error", _("Something went wrong here.")))
                raise
            if closing or refusal.status >= 500:
                await self.refuse(refusal)
            else:
                await self.send_message({"type": "error", **refusal.to_json()})

    async def _handle(self, event: Event) -> None:
        if not self._spend_allowance():
            await self.refuse(TooManyError("rate_limited", _("Too many messages. Slow down.")))
            return
        message = _parse(event.get("text"))
        if message["type"] == "ping":
            await self.send_message({"type": "pong"})
        else:
            await self.received(message["type"], message)

    def _spend_allowance(self) -> bool:
        now = time.monotonic()
        earned = (now - self._allowance_at) * limits.MESSAGES_A_SECOND
        self._allowance = min(self._allowance + earned, limits.MESSAGE_BURST) - 1
        self._allowance_at = now
        return self._allowance >= 0 or not settings.PYRAMID_RATE_LIMITS

    def _holders(self) -> Iterator[int | str]:
        yield self._scope["address"]
        if self.player_id is not None:
            yield self.player_id

    def _is_one_too_many(self) -> bool:
        return settings.PYRAMID_RATE_LIMITS and (
            len(_open) >= limits.MAX_SOCKETS
            or _open_by_holder[self._scope["address"]] >= limits.MAX_SOCKETS_AN_ADDRESS
            or _open_by_holder[self.player_id or 0] >= limits.MAX_SOCKETS_A_PLAYER
        )


class ReconnectError(RefusalError):
    """Ends a socket in a way that asks the client to come straight back."""

    status = 503


def open_sockets() -> list[JsonSocket]:
    return list(_open)


def open_socket_count() -> int:
    return len(_open)


def _parse(text: str | None) -> Message:
    try:
        message = from_json(text or "", allow_inf_nan=False)
    except ValueError:
        message = None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise RefusalError(
            "malformed", _('A message is a JSON object with a "type", sent as text.')
        )
    return message


def _close_signed_out(who: dict[str, Any]) -> None:
    field, value = ("player_id", who["player"]) if "player" in who else ("session", who["session"])
    why = _BANNED if who.get("banned") else _SIGNED_OUT
    for socket in _open:
        if socket._scope[field] == value:
            socket.start_task(socket.refuse(ForbiddenError("signed_out", why)))


bus.subscribe(SIGNED_OUT, _close_signed_out)
