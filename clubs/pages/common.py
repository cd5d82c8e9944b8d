"""What a club's pages share."""

from functools import lru_cache
from math import ceil
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from clubs.models import MAX_NAME_LENGTH, Club
from dailies import schedule
from pyramid_engine.errors import quoted
from pyramid_web.api import PAGE_SIZE
from pyramid_web.links import public_url
from pyramid_web.qr import qr_code
from pyramid_web.refusals import RefusalError


def page_of(
    request: HttpRequest, total: int, size: int = PAGE_SIZE
) -> tuple[slice, dict[str, int]]:
    """Which rows to show, and what `{% pagination %}` needs. A page past the end is the last."""
    text = request.GET.get("page", "1")
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text)):
        message = _("%(text)s is not a page: they count from 1.") % {"text": quoted(text)}
        raise RefusalError("invalid", message)
    pages = max(1, ceil(total / size))
    number = min(int(text), pages)
    return slice((number - 1) * size, number * size), {"number": number, "pages": pages}


def invitation_context(request: HttpRequest, club: Club) -> dict[str, Any]:
    link = public_url(request, reverse("club-invitation", args=[club.invite]))
    return {"invite_link": link, "qr_code": _qr_code(link, get_language())}


def settings_context() -> dict[str, Any]:
    variants = [variant.key for variant in schedule.daily_variants()]
    return {"variants": variants, "longest_name": MAX_NAME_LENGTH}


@lru_cache(maxsize=64)
def _qr_code(link: str, _language: str | None) -> SafeString:
    return qr_code(link)
