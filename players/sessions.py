"""Keeps the session of anyone who still comes from expiring: for a guest it is the only key."""

import time
from collections.abc import Callable
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from players.models import Player

_RENEWED_AT = "renewed_at"
_RENEW_AFTER_S = 24 * 60 * 60


class RenewSessionMiddleware:
    """Renews once a day, where Django's own option would write on every request."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        session = request.session
        is_signed_in = response.status_code < 400 and session.accessed and SESSION_KEY in session
        if is_signed_in and time.time() - session.get(_RENEWED_AT, 0) > _RENEW_AFTER_S:
            _note_renewal(request)
            Player.objects.filter(pk=session[SESSION_KEY], deleted_at=None).update(
                last_login=timezone.now()
            )
        return response


@receiver(user_logged_in)
def _note_renewal(request: HttpRequest, **_: Any) -> None:
    request.session[_RENEWED_AT] = int(time.time())
