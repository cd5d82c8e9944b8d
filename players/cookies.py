"""Takes over the cookies that release 0.1.0 set under Django's default names.

Browsers send a host's cookies to all its ports, so one of that name may as well be another site's.
It is read, but never set, and never deleted unless it bears this site's signature.
"""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.messages.storage import cookie, fallback, session
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse

_OLD_SESSION = "sessionid"
_OLD_CSRF = "csrftoken"


def session_key_in(cookies: Mapping[str, str]) -> str | None:
    """Another site's key is in no row here, so it stands for nobody."""
    key = cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get(_OLD_SESSION, "")
    return key if key.isalnum() else None  # PostgreSQL could not even look up a NUL.


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = self.SessionStore(session_key_in(request.COOKIES))
        _take_over_csrf_cookie(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """The key stays the same, for programs that go on sending it under the old name."""
        response = super().process_response(request, response)
        name, store = settings.SESSION_COOKIE_NAME, request.session
        has_own = name in request.COOKIES or name in response.cookies
        # An answer that never read the session may be cached for everyone.
        if not has_own and response.status_code < 500 and store.accessed and SESSION_KEY in store:
            response.set_cookie(
                name,
                store.session_key or "",
                max_age=store.get_expiry_age(),
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=settings.SESSION_COOKIE_HTTPONLY,
                samesite=settings.SESSION_COOKIE_SAMESITE,
            )
        return response


def _take_over_csrf_cookie(request: HttpRequest) -> None:
    """Tokens handed out before stay good, as does the old cookie's value sent as the token."""
    name, old = settings.CSRF_COOKIE_NAME, request.COOKIES.get(_OLD_CSRF)
    if old and (name not in request.COOKIES or old == request.META.get(settings.CSRF_HEADER_NAME)):
        request.COOKIES[name] = old


class _MessageCookie(cookie.CookieStorage):
    _takes_over = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.cookie_name = settings.PYRAMID_MESSAGES_COOKIE_NAME

    def _get(self, *args: Any, **kwargs: Any) -> Any:
        own, is_all = super()._get(*args, **kwargs)  # type: ignore[misc]
        old, _ = cookie.CookieStorage(self.request)._get()  # type: ignore[attr-defined]
        self._takes_over = bool(old)
        return ([*old, *(own or ())] if old else own), is_all

    def _update_cookie(self, encoded_data: str | None, response: HttpResponse) -> None:
        super()._update_cookie(encoded_data, response)  # type: ignore[misc]
        if self._takes_over:
            response.delete_cookie(cookie.CookieStorage.cookie_name)


class MessageStorage(fallback.FallbackStorage):
    storage_classes = (_MessageCookie, session.SessionStorage)
