from django.contrib import admin
from django.urls import include, path

from pyramid_site.api import api
from pyramid_site.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
    path("", include("players.urls")),
    path("", include("games.urls")),
    path("", include("games.pages.review")),
    path("", include("races.urls")),
    path("", include("leaderboards.urls")),
    path("", include("pyramid_site.pages")),
]
