"""The two pages that a browser keeps, and the service worker that keeps them."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from games.offers import Offers
from offline import reserve
from offline.api import DealBody
from pyramid_engine.solver.verdicts import Difficulty
from pyramid_engine.variants import VARIANTS
from pyramid_web import words

_OFFERS = Offers(free_rewind=True, tracker=True, warnings=True, new_deal=True)
_PAGES = ("choose", "play")
_WORKER = Path(__file__).with_name("worker.js")


@require_safe
@never_cache
def page(request: HttpRequest, name: str) -> HttpResponse:
    return HttpResponse(_markup(name, _language(request)))


@require_safe
@cache_control(private=True, max_age=3600)  # Or browsers would ask for it with every page.
def worker(request: HttpRequest) -> HttpResponse:
    """Its text changes whenever the pages do, which is what makes a browser fetch them again."""
    source = _WORKER.read_text("utf-8")
    pages = (_markup(name, _language(request)) for name in _PAGES)
    edition = hashlib.sha256("".join([source, *pages]).encode()).hexdigest()[:10]
    return HttpResponse(source.replace("__EDITION__", edition), "text/javascript; charset=utf-8")


def _language(request: HttpRequest) -> str:
    """The worker names one, so that a switch in mid-install cannot leave it half of each."""
    named = request.GET.get("language", "")
    return named if named in dict(settings.LANGUAGES) else request.LANGUAGE_CODE


def _markup(name: str, language: str) -> str:
    """Rendered with no request, so that nothing of the viewer's can be in it."""
    with translation.override(language):
        context = {
            "variants": VARIANTS.values(),
            "held": reserve.HELD,
            "offers": _OFFERS,
            "first_deals": _first_deals(),
            "names": {
                "variants": {key: words.variant_name(key) for key in VARIANTS},
                "difficulties": {level: words.difficulty_name(level) for level in Difficulty},
            },
        }
        return render_to_string(f"offline/{name}.html", context)


@cache
def _first_deals() -> dict[str, list[dict[str, object]]]:
    """They come with the page, so a browser that has the page can always deal."""
    return {
        key: [DealBody.of(deal).model_dump() for deal in reserve.first_deals(key)[: reserve.HELD]]
        for key in VARIANTS
    }
