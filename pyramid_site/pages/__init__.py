"""The pages that belong to no one app: home and the rules."""

from django.urls import path

from pyramid_site.pages import meta, views

urlpatterns = [
    path("", views.home, name="home"),
    path("how-to-play/", views.how_to_play, name="how-to-play"),
    path("manifest.webmanifest", meta.manifest),
    path("favicon.ico", meta.favicon),
    path("robots.txt", meta.robots),
]
