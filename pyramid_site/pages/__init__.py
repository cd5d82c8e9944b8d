"""The pages that belong to no one app: home, the rules and the host's own."""

from django.urls import path

from pyramid_site.pages import meta, views
from pyramid_site.pages.own_words import own_words

urlpatterns = [
    path("", views.home, name="home"),
    path("how-to-play/", views.how_to_play, name="how-to-play"),
    *(path(f"{page}/", own_words, {"page": page}, page) for page in ("about", "privacy", "terms")),
    path("manifest.webmanifest", meta.manifest),
    path("favicon.ico", meta.favicon),
    path("release", meta.release),
    path("robots.txt", meta.robots),
]
