"""Tells a websocket who opened it, and closes it when they sign out."""

import hashlib
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.backends.db import SessionStore
from django.db import InterfaceError, OperationalError, transaction
from django.dispatch import receiver
from django.http import HttpRequest, parse_cookie

from pyramid_web import bus, limits
from pyramid_web.asgi import Application, Receive, Scope, Send, header
from pyramid_web.background import in_database
from pyramid_web.sockets import SIGNED_OUT


def with_player(application: Application) -> Application:
    """Unlike Channels' session stack, this keeps only an id, and adds nothing to each send."""

    async def identify(scope: Scope, receive: Receive, send: Send) -> None:
        key = parse_cookie(header(scope, b"cookie") or "").get(settings.SESSION_COOKIE_NAME, "")
        try:
            scope["player_id"] = await in_database(_player_id, key) if key.isalnum() else None
        except (OperationalError, InterfaceError):
            await receive()
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": 4503})
            return
        scope["session"] = _digest(key)
        scope["address"] = limits.network_of((scope.get("client") or [""])[0])
        await application(scope, receive, send)

    return identify


def close_sockets_of(player_id: int) -> None:
    """In every process, once the current transaction commits."""
    transaction.on_commit(lambda: bus.publish(SIGNED_OUT, {"player": player_id}))


@receiver(user_logged_out)
def _close_session_sockets(request: HttpRequest, **_: Any) -> None:
    if key := request.session.session_key:
        bus.publish(SIGNED_OUT, {"session": _digest(key)})


def _player_id(session_key: str) -> int | None:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    player_id: int | None = get_user(request).pk
    return player_id


def _digest(session_key: str) -> str:
    return hashlib.sha256(session_key.encode()).hexdigest()[:24]
