"""The browsers in which a player is signed in."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest

from players import sessions
from players.devices import codes
from players.lookup import lock_player
from players.models import Player
from players.session_store import SessionStore
from players.sockets import close_labelled_sockets, session_label


class Browser(NamedTuple):
    id: str
    is_this: bool
    name: str
    code_kind: str | None
    since: datetime | None
    last_seen: datetime | None


def browsers_of(player: Player, request: HttpRequest | None = None) -> list[Browser]:
    """The asking one first, then the latest seen."""
    own_key = request.session.session_key if request else None
    browsers = [
        Browser(session_label(each), each.session_key == own_key, *sessions.notes_in(each))
        for each in _sessions_of(player)
    ]
    return sorted(browsers, key=lambda browser: not browser.is_this)


def has_other_key(guest: Player) -> bool:
    """Whether they could come back after losing this browser's cookie."""
    return bool(codes.current(guest, codes.Kind.RECOVERY)) or len(list(_sessions_of(guest))) > 1


@transaction.atomic
def sign_out_others(request: HttpRequest, player: Player, only: str | None = None) -> int:
    """All but the asking browser, or the one with that id. Gives how many there were."""
    others = [
        session
        for session in _sessions_of(lock_player(player))
        if session.session_key != request.session.session_key
        and only in (None, session_label(session))
    ]
    for session in others:
        close_labelled_sockets(session_label(session))
        session.delete()
    codes.withdraw(player, codes.Kind.TRANSFER)  # One of them may have made itself a way back.
    return len(others)


def keep_signed_in(guest: Player, account: Player) -> None:
    """As a guest signs up. Django would take their first password for a changed one."""
    for session in _sessions_of(guest):
        session[HASH_SESSION_KEY] = account.get_session_auth_hash()
        encoded = session.encode(dict(session.items()))
        Session.objects.filter(pk=session.session_key).update(session_data=encoded)


def _sessions_of(player: Player) -> Iterator[SessionStore]:
    """Those from before a new password are still stored, but stand for nobody."""
    proof = player.get_session_auth_hash()
    keys = player.devices.order_by("-session__expire_date").values_list("session", flat=True)
    return (each for each in map(SessionStore, keys) if each.get(HASH_SESSION_KEY) == proof)
