"""The scripts' translations, at an address that changes with them so that browsers keep them."""

import hashlib
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

SOURCE_LANGUAGE = "en"


def catalogue_url() -> str | None:
    """For the active language. The scripts are written in English, which so needs none."""
    language = translation.get_language()
    if language == SOURCE_LANGUAGE:
        return None
    return reverse("catalogue", args=[language, _version(language)])


@require_safe
def catalogue(request: HttpRequest, language: str, version: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    # During an upgrade a page from one release may ask a process of the other.
    keeping = "max-age=31536000, immutable" if version == _version(language) else "no-store"
    return HttpResponse(
        _script(language), "text/javascript; charset=utf-8", headers={"Cache-Control": keeping}
    )


@cache
def _script(language: str) -> bytes:
    # Naming a package leaves out the admin's words.
    with translation.override(language):
        return JavaScriptCatalog(packages=["pyramid_web"]).get(HttpRequest()).content


@cache
def _version(language: str) -> str:
    return hashlib.sha256(_script(language)).hexdigest()[:10]
