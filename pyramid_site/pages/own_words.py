"""About, Privacy and Terms: the host's words, or else those that come with the site."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from about import details
from moderation.models import NETWORKS_KEPT, REPORTS_KEPT
from players.tidying import IDLE_GUEST_LIFE
from pyramid_site.version import VERSION

# No HTML passes, and the site's pages load no image from elsewhere.
_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("image")


@require_safe
def own_words(request: HttpRequest, page: str) -> HttpResponse:
    context = {
        "text": SafeString(_markdown.render(getattr(details.stored(), page))),
        "version": VERSION,
        "sends_mail": settings.PYRAMID_SENDS_MAIL,
        "finds_suspects": settings.PYRAMID_FIND_SUSPECTS,
        "cookie_days": settings.SESSION_COOKIE_AGE // (24 * 60 * 60),
        "guest_days": IDLE_GUEST_LIFE.days,
        "network_days": NETWORKS_KEPT.days,
        "report_days": REPORTS_KEPT.days,
    }
    return render(request, f"site/own_words/{page}.html", context)
