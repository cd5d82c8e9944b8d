"""Keeps pages of other sites from opening sockets with a visitor's cookie."""

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from pyramid_web.asgi import Application, Receive, Scope, Send, header
from pyramid_web.links import is_loopback
from pyramid_web.proxies import warn_of_unknown_origin


def is_own_origin(scope: Scope) -> bool:
    """Compares whole origins; Channels' own validator ignores the scheme and the port."""
    origin = header(scope, b"origin")
    # Browsers always name their origin, so a client that does not is no page.
    if origin is None or origin in settings.PYRAMID_ORIGINS:
        return True
    host = header(scope, b"host") or ""
    # Browsers count their own machine as secure, so a host may play there without TLS.
    is_at_home = is_loopback(origin) and not settings.PYRAMID_TRUST_PROXY
    is_plain_site = (
        is_at_home or not settings.SESSION_COOKIE_SECURE
    ) and origin == f"http://{host}"
    return is_plain_site and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)


def only_own_origin(application: Application) -> Application:
    async def check(scope: Scope, receive: Receive, send: Send) -> None:
        if is_own_origin(scope):
            await application(scope, receive, send)
        else:
            warn_of_unknown_origin(header(scope, b"origin") or "")
            await deny(scope, receive, send)

    return check


async def deny(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})
