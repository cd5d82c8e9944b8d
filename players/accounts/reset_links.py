"""Mails reset links apart from the request, so that its answer and time give nothing away."""

import logging
import secrets
from threading import Timer

from allauth.account.forms import ResetPasswordForm
from allauth.core.context import request_context
from django.db import DatabaseError, connection
from django.http import HttpRequest
from django.utils import translation

from pyramid_web import background

logger = logging.getLogger(__name__)


def send_soon(request: HttpRequest, email: str) -> None:
    language = translation.get_language()
    if not background.is_serving():  # A command would end before the mail had gone.
        _send(request, email, language)
        return
    # After an unforeseeable pause, so that the work slows neither this answer nor a chosen one.
    later = Timer(secrets.SystemRandom().uniform(0.2, 1), _send_apart, [request, email, language])
    later.daemon = True  # A silent mail server must not hold up the site's stop.
    later.start()


def _send_apart(request: HttpRequest, email: str, language: str | None) -> None:
    try:
        _send(request, email, language)
    except DatabaseError as error:
        logger.warning("A reset link could not be made: %s", error)
    finally:
        connection.close()


def _send(request: HttpRequest, email: str, language: str | None) -> None:
    with request_context(request), translation.override(language):
        form = ResetPasswordForm({"email": email})
        if form.is_valid():
            form.save(request)
