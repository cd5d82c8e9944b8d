"""What browsers and crawlers ask for at fixed addresses."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.templatetags.static import static
from django.utils.translation import gettext, pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from about import details
from about.models import USUAL_NAME
from pyramid_site import static_files

_LAPIS = "#14245c"
# Links from a chat are previewed by crawlers that obey this, so invitations stay allowed.
_ROBOTS = "User-agent: *\nDisallow: /api/\nDisallow: /admin/\nDisallow: /account/\n"


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    name = details.current().name
    icons = [
        {
            "src": static(f"site/img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    return JsonResponse(
        {
            "id": "/",
            "name": name,
            "short_name": "Pyramid" if name == USUAL_NAME else name,
            "description": gettext("Pyramid Solitaire against other people."),
            "start_url": "/",
            "display": "standalone",
            "background_color": _LAPIS,
            "theme_color": _LAPIS,
            "categories": ["games"],
            "icons": icons,
            "shortcuts": [
                {"name": pgettext("section", "Race"), "url": "/races/"},
                {"name": pgettext("section", "Practice"), "url": "/practice/"},
            ],
        },
        content_type="application/manifest+json",
    )


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return HttpResponseRedirect(static("site/img/icon-192.png"))


@require_safe
@never_cache
def release(request: HttpRequest) -> HttpResponse:
    """Scripts ask, to learn whether the site answers and whether they are still its own."""
    return HttpResponse(static_files.version(), content_type="text/plain")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_ROBOTS, content_type="text/plain")
