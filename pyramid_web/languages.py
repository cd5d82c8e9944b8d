"""Which language a request or a socket is answered in: the switch's cookie, else the browser's."""

from django.conf import settings
from django.http import HttpRequest, QueryDict, parse_cookie
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

from pyramid_web.asgi import Scope, header

SOCKET_OPTION = "language"
"""A page names its language when it opens a socket, as not every browser's handshake does."""


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        if request.path.startswith("/admin/"):
            # Django would translate its half of each page, and ours is English.
            translation.activate(settings.LANGUAGE_CODE)
        else:
            super().process_request(request)


def language_of_socket(scope: Scope) -> str:
    named = QueryDict(scope["query_string"]).get(SOCKET_OPTION)
    if named in dict(settings.LANGUAGES):
        return str(named)
    request = HttpRequest()
    request.COOKIES = parse_cookie(header(scope, b"cookie") or "")
    request.META["HTTP_ACCEPT_LANGUAGE"] = header(scope, b"accept-language") or ""
    return translation.get_language_from_request(request)
