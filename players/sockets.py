"""Tells a websocket who opened it, and closes it when they sign out."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth import get_user
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.backends.base import SessionBase
from django.db import InterfaceError, OperationalError, transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest, parse_cookie

from players.cookies import session_key_in
from players.models import Player
from players.session_store import SessionStore
from pyramid_web import bus, limits
from pyramid_web.asgi import Application, Receive, Scope, Send, header
from pyramid_web.background import in_database
from pyramid_web.sockets import SIGNED_OUT

_LABEL = "socket_label"


def with_player(application: Application) -> Application:
    """Unlike Channels' session stack, this keeps only an id, and adds nothing to each send."""

    async def identify(scope: Scope, receive: Receive, send: Send) -> None:
        key = session_key_in(parse_cookie(header(scope, b"cookie") or ""))
        try:
            who = await in_database(_identity, key) if key else (None, "")
        except (OperationalError, InterfaceError):
            await receive()
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": 4503})
            return
        scope["player_id"], scope["session"] = who
        scope["address"] = limits.network_of((scope.get("client") or [""])[0])
        await application(scope, receive, send)

    return identify


def close_sockets_of(player_id: int, *, banned: bool = False) -> None:
    """In every process, once the current transaction commits."""
    transaction.on_commit(lambda: bus.publish(SIGNED_OUT, {"player": player_id, "banned": banned}))


def close_labelled_sockets(label: str) -> None:
    """Those of one session, once the current transaction commits."""
    transaction.on_commit(lambda: bus.publish(SIGNED_OUT, {"session": label}))


@receiver(post_save, sender=Player)
def _close_on_new_password(instance: Player, created: bool, **_: Any) -> None:
    """Django ends the old password's sessions, whichever page set the new one."""
    if not created and instance.has_new_password:
        close_sockets_of(instance.pk)


@receiver(user_logged_out)
def close_session_sockets(request: HttpRequest, **_: Any) -> None:
    """Those of this browser only."""
    if label := session_label(request.session):
        close_labelled_sockets(label)


@contextmanager
def keep_session_sockets(request: HttpRequest) -> Iterator[None]:
    """Around a change of the session's key: sockets stay open, and a sign-out still finds them."""
    label = session_label(request.session)
    yield
    if label:
        request.session[_LABEL] = label


def _identity(session_key: str) -> tuple[int | None, str]:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    return get_user(request).pk, session_label(request.session)


def session_label(session: SessionBase) -> str:
    """Names a session to other processes, and to its player, without giving its key away."""
    inherited: str = session.get(_LABEL, "")
    key = session.session_key
    return inherited or (hashlib.sha256(key.encode()).hexdigest()[:24] if key else "")
