from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from pyramid_site.api import api
from pyramid_site.discovery import app_modules
from pyramid_site.health import healthz
from pyramid_site.metrics_page import metrics
from pyramid_web.catalogue import catalogue

urlpatterns = [
    path("", include("pyramid_site.pages")),
    path("healthz", healthz),
    path("metrics", metrics),
    path("catalogue/<slug:language>/<slug:version>.js", catalogue, name="catalogue"),
    path("language/", set_language, name="set_language"),
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
    *(path("", include(module)) for module in app_modules("urls")),
]
