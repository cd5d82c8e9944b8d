"""Names the true cause when a proxy and the settings disagree, in the answer and in the log."""

import itertools
import logging
import time
from collections.abc import Callable, Iterator
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views import csrf

from pyramid_web import links
from pyramid_web.middleware import refusal_response
from pyramid_web.refusals import ForbiddenError, RefusalError

logger = logging.getLogger(__name__)

_LONGEST_ADDRESS = 100
_REPEAT_AFTER_S = 600


class SetUpError(RefusalError):
    title = gettext_lazy("The site is not set up for this address")


class UnknownOriginError(SetUpError):
    status = 403


class NoWebSocketError(RefusalError):
    status = 426
    title = gettext_lazy("This address is for websockets")


class ProxyMiddleware:
    """Goes before Django's own middleware, which would answer these with no cause."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        refusal = _unknown_host(request) or _dropped_upgrade(request) or _unknown_scheme(request)
        if refusal:
            return refusal_response(request, refusal)
        if "HTTP_X_FORWARDED_FOR" in request.META and not settings.PYRAMID_TRUST_PROXY:
            logger.warning(
                "Requests come through a proxy, so the limits count all players as one address. "
                "If it is yours, set PYRAMID_TRUST_PROXY=on."
            )
        return self.get_response(request)


def csrf_refusal(request: HttpRequest) -> RefusalError | None:
    """Why a page's write failed the CSRF check, unless its token was merely stale."""
    origin = request.headers.get("Origin", "")
    if not origin.startswith("http"):
        return None
    if origin not in (*settings.PYRAMID_ORIGINS, links.request_origin(request)):
        warn_of_unknown_origin(origin)
        return UnknownOriginError("csrf", _add_to_origins(origin), _way_in(request))
    if "CSRF_COOKIE" in request.META:
        return None
    if settings.CSRF_COOKIE_SECURE and origin.startswith("http:"):
        logger.warning("A browser came without TLS, but PYRAMID_ORIGINS has only https addresses.")
        message = _("The cookies of this site need a secure connection. Open it at %(address)s.")
        return ForbiddenError(
            "csrf", message % {"address": links.public_origin()}, _way_in(request)
        )
    return ForbiddenError(
        "csrf", _("The site needs cookies to know who is playing. Allow them, and reload the page.")
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    refusal = csrf_refusal(request)
    return refusal_response(request, refusal) if refusal else csrf.csrf_failure(request, reason)


def warn_of_unknown_origin(origin: str) -> None:
    logger.warning(
        f"Refused a request for {origin[:_LONGEST_ADDRESS]!r}. "
        "If that is this site's address, add it to PYRAMID_ORIGINS."
    )


def _unknown_host(request: HttpRequest) -> RefusalError | None:
    host = request.META.get("HTTP_HOST", "")
    if links.request_origin(request) or not split_domain_port(host)[0]:
        return None
    is_secure = request.is_secure() or request.headers.get("X-Forwarded-Proto") == "https"
    origin = f"{'https' if is_secure else 'http'}://{host}"
    warn_of_unknown_origin(origin)
    return SetUpError("unknown_address", _add_to_origins(origin), _way_in(request))


def _dropped_upgrade(request: HttpRequest) -> RefusalError | None:
    if not request.path.startswith("/ws/"):
        return None
    logger.warning(
        "A websocket arrived as plain HTTP, so nobody can play through this proxy. "
        "It must pass on the Upgrade and Connection headers, as deploy/nginx.conf does."
    )
    return NoWebSocketError(
        "upgrade_required",
        _("A websocket arrived as plain HTTP. A proxy must pass on its Upgrade header."),
    )


def _unknown_scheme(request: HttpRequest) -> RefusalError | None:
    """The redirect to TLS would go round for ever."""
    headers = request.headers
    if (
        not settings.SECURE_SSL_REDIRECT
        or request.path == "/healthz"
        or "X-Forwarded-Proto" in headers
    ):
        return None
    logger.warning(
        "PYRAMID_TRUST_PROXY is on, so the proxy must send X-Forwarded-Proto. A request had none."
    )
    if "X-Forwarded-For" not in headers:
        return None  # It may have come past the proxy, and then the redirect is right.
    return SetUpError(
        "unknown_scheme",
        _("If you run this site, have its proxy send the X-Forwarded-Proto header."),
        _way_in(request),
    )


def _add_to_origins(origin: str) -> str:
    return _(
        "This site does not know %(address)s as its address. "
        "If you run it, add that to the PYRAMID_ORIGINS setting, and restart it."
    ) % {"address": origin[:_LONGEST_ADDRESS]}


def _way_in(request: HttpRequest) -> list[tuple[str, str]]:
    return [(_("Go to the site"), links.public_url(request, "/"))]


def _is_news(record: logging.LogRecord) -> bool:
    """Every request would say the same."""
    return next(_repeats(record.getMessage(), time.monotonic() // _REPEAT_AFTER_S)) == 0


@lru_cache(maxsize=256)
def _repeats(message: str, period: float) -> Iterator[int]:
    return itertools.count()


logger.addFilter(_is_news)
