"""The JSON API: every app's routes, and one shape for errors."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError, ValidationError

from pyramid_site.discovery import app_modules
from pyramid_web.api import SessionCookie, StorableTextParser
from pyramid_web.middleware import refusal_response
from pyramid_web.refusals import NotFoundError, RefusalError

api = NinjaAPI(
    title="Pyramid Arena",
    version="1",
    description="Reads need nothing. Writes need `X-CSRFToken` from `GET session`, with its "
    "cookie; the first write that needs a player makes a guest.",
    urls_namespace="api",
    # Deep links nest anchors in buttons, which screen readers cannot use.
    docs=Swagger(settings={"deepLinking": False}),
    auth=SessionCookie(),
    parser=StorableTextParser(),
)
for module in app_modules("api"):
    api.add_router("", module.router)


def _describe(fault: dict[str, Any]) -> str:
    is_whole_body = fault["loc"][0] == "body" and len(fault["loc"]) <= 2
    where = _("The body") if is_whole_body else fault["loc"][-1]
    return f"{where}: {fault['msg'].removeprefix('Value error, ')}"


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    faults = map(_describe, error.errors[:5])
    return refusal_response(request, RefusalError("invalid", f"{'; '.join(faults)}."))


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    message = _("The body must be a JSON object, without NUL or broken characters.")
    return refusal_response(request, RefusalError("unreadable", message))


@api.exception_handler(Http404)
def _missing(request: HttpRequest, error: Http404) -> HttpResponse:
    return refusal_response(request, NotFoundError("not_found", _("There is nothing here.")))


@api.exception_handler(Exception)
def _leave_to_middleware(request: HttpRequest, error: Exception) -> HttpResponse:
    raise error
