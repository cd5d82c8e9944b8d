"""Presents refusals as a page, or as JSON under /api/."""

import logging
import re
from collections.abc import Callable
from http import HTTPStatus

from django.contrib.auth.models import AnonymousUser
from django.core.handlers.exception import response_for_exception
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext

from pyramid_engine.errors import EngineError
from pyramid_web.engine_errors import error_message
from pyramid_web.refusals import RefusalError, TooManyError, UnavailableError

logger = logging.getLogger(__name__)

UNSTORABLE = re.compile("[\0\ud800-\udfff]")
"""A database cannot store or look these up, so none may reach a view."""


def as_refusal(error: Exception) -> RefusalError | None:
    """What to tell the user about an error, unless it is a fault of ours."""
    if isinstance(error, RefusalError):
        return error
    if isinstance(error, EngineError):
        return RefusalError("unreadable", error_message(error))
    if isinstance(error, OperationalError | InterfaceError) or _is_read_only(error):
        logger.warning("The database is unavailable: %s", error)
        return UnavailableError()
    return None


def refusal_response(request: HttpRequest, refusal: RefusalError) -> HttpResponse:
    response: HttpResponse
    if _is_api(request):
        response = JsonResponse(refusal.to_json(), status=refusal.status)
    else:
        if isinstance(refusal, UnavailableError):
            request.user = AnonymousUser()  # Looking the player up would fail again.
        context = {
            "status": refusal.status,
            "title": refusal.title,
            "message": refusal.message,
            "actions": refusal.actions,
        }
        response = render(request, "site/refusal.html", context, status=refusal.status)
    if isinstance(refusal, TooManyError | UnavailableError):
        response["Retry-After"] = "5"
    return response


class RefusalMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            response = self._screened(request)
        except Exception as error:  # A form or a query that cannot be parsed: Django's 400.
            response = response_for_exception(request, error)
        is_json = response.get("Content-Type", "").startswith("application/json")
        if _is_api(request) and 400 <= response.status_code < 500 and not is_json:
            return _as_json(response)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = as_refusal(error)
        return refusal_response(request, refusal) if refusal else None

    def _screened(self, request: HttpRequest) -> HttpResponse:
        _ = request.body  # Kept for the API's parser: reading a multipart form would use it up.
        if _has_unstorable_text(request):
            message = gettext("The request holds a NUL or a broken character.")
            return refusal_response(request, RefusalError("unreadable", message))
        return self.get_response(request)


def _is_read_only(error: Exception) -> bool:
    """As PostgreSQL is once a failover has demoted it."""
    return getattr(error.__cause__, "sqlstate", None) == "25006"


def _is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _has_unstorable_text(request: HttpRequest) -> bool:
    forms = (request.GET, request.POST)
    fields = [text for form in forms for _, values in form.lists() for text in values]
    return any(UNSTORABLE.search(text) for text in (request.path, *fields))


def _as_json(response: HttpResponse) -> HttpResponse:
    status = HTTPStatus(response.status_code)
    return JsonResponse(
        {"code": status.name.lower(), "message": f"{status.description}."},
        status=status,
        headers={"Allow": response["Allow"]} if "Allow" in response else None,
    )
