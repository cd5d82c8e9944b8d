"""Links that leave the site. Its host may be browsing at 127.0.0.1, where friends cannot follow."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest


def public_url(request: HttpRequest | None, path: str) -> str:
    """The address of `path` for an invitation, a QR code, a mail or anything else passed on.

    Scripts have `publicUrl`, in share.js. Where no address is known at all, it is `path` itself.
    """
    return (public_origin(request) or request_origin(request)) + path


def public_origin(request: HttpRequest | None = None) -> str:
    """Empty for a site that only its own machine can reach."""
    if settings.PYRAMID_ORIGINS:
        return str(min(settings.PYRAMID_ORIGINS, key=is_loopback))
    printed: list[str] = settings.PYRAMID_NETWORK_ORIGINS
    # On a machine with several networks, the one that a visitor came by is known to work.
    used = request_origin(request)
    return used if used in printed else next(iter(printed), "")


def request_origin(request: HttpRequest | None) -> str:
    """Empty for a host that is not the site's."""
    with suppress(DisallowedHost):
        if request:
            return f"{request.scheme}://{request.get_host()}"
    return ""


def is_loopback(origin: str) -> bool:
    try:
        host = urlsplit(origin).hostname or ""
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
