"""Keeps the session of anyone who still comes from expiring, and notes in it whose device it is."""

import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends.base import SessionBase
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from players.devices import user_agents
from players.models import Player

_RENEWED_AT = "renewed_at"
_BROWSER = "browser"
_SINCE = "signed_in_at"
_CODE_KIND = "signed_in_by"
_RENEW_AFTER_S = 24 * 60 * 60


class Notes(NamedTuple):
    """A session from before these were kept has only some."""

    name: str
    code_kind: str | None
    since: datetime | None
    last_seen: datetime | None


class RenewSessionMiddleware:
    """Renews once a day, where Django's own option would write on every request."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        session = request.session
        is_signed_in = response.status_code < 400 and session.accessed and SESSION_KEY in session
        if is_signed_in and _is_due(session):
            _note_renewal(request)
            Player.objects.filter(pk=session[SESSION_KEY], deleted_at=None).update(
                last_login=timezone.now()
            )
        return response


def notes_in(session: SessionBase) -> Notes:
    def moment(key: str) -> datetime | None:
        return datetime.fromtimestamp(session[key], UTC) if key in session else None

    name = session.get(_BROWSER, "")
    return Notes(name, session.get(_CODE_KIND), moment(_SINCE), moment(_RENEWED_AT))


def note_code(request: HttpRequest, kind: str) -> None:
    request.session[_CODE_KIND] = kind


@receiver(user_logged_in)
def _note_sign_in(request: HttpRequest, **_: Any) -> None:
    request.session[_SINCE] = int(time.time())
    request.session.pop(_CODE_KIND, None)
    _note_renewal(request)


def _is_due(session: SessionBase) -> bool:
    return _BROWSER not in session or time.time() - session.get(_RENEWED_AT, 0) > _RENEW_AFTER_S


def _note_renewal(request: HttpRequest) -> None:
    request.session[_RENEWED_AT] = int(time.time())
    request.session[_BROWSER] = user_agents.name_of(request.headers.get("User-Agent", ""))
