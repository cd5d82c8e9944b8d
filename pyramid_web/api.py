"""What every API route shares: its error shape, the CSRF check and the body parser."""

import json
from typing import TYPE_CHECKING, Annotated, Any, Literal

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Schema
from ninja.parser import Parser
from ninja.security import APIKeyCookie
from ninja.utils import check_csrf

from pyramid_engine.variants import VARIANTS
from pyramid_web import limits
from pyramid_web.middleware import UNSTORABLE
from pyramid_web.proxies import csrf_refusal
from pyramid_web.refusals import ForbiddenError

PAGE_SIZE = 50
_ONLY_READ = {"deck"}
"""Fields that are never stored or looked up as they came."""
PageNumber = Annotated[int, Field(ge=1, le=1_000_000)]
if TYPE_CHECKING:  # A type checker cannot work out a Literal.
    VariantKey = str
else:
    VariantKey = Literal[*VARIANTS]


class ErrorBody(Schema):
    code: str
    message: str


def answers(body: Any) -> dict[Any, Any]:
    """A route's `response`: this body, or an error."""
    return {200: body, frozenset({400, 403, 404, 409, 429}): ErrorBody}


class SessionCookie(APIKeyCookie):
    """Lets visitors with no session in too, but no write without the CSRF token."""

    param_name = settings.SESSION_COOKIE_NAME

    def __init__(self) -> None:
        super().__init__(csrf=False)

    def authenticate(self, request: HttpRequest, key: str | None) -> bool:
        if request.method not in ("GET", "HEAD", "OPTIONS"):
            limits.WRITES.spend(limits.address_of(request))
            if check_csrf(request):
                raise csrf_refusal(request) or ForbiddenError(
                    "csrf", _("Send the token of GET session as X-CSRFToken, with its cookie.")
                )
        return True


class StorableTextParser(Parser):
    """JSON may spell characters that no database can hold; they stop here."""

    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        body = json.loads(request.body)
        if not isinstance(body, dict):
            raise ValueError("The body must be a JSON object.")
        storable = (value for name, value in body.items() if name not in _ONLY_READ)
        if any(isinstance(text, str) and UNSTORABLE.search(text) for text in storable):
            raise ValueError("The body holds a NUL or half of a surrogate pair.")
        return body
