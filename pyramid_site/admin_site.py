"""The admin, under the site's own name, which opens on the dashboard."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse

from pyramid_site.version import VERSION

_FIRST = ("moderation", "players", "games", "about")


class SiteAdmin(admin.AdminSite):
    """It is loaded before any model is, so it imports them only as it needs them."""

    index_title = "Dashboard"
    index_template = "admin/dashboard/index.html"

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        from about import details

        name = details.current().name
        return super().each_context(request) | {"site_header": name, "site_title": name}

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        return sorted(apps, key=lambda app: [*_FIRST, app["app_label"]].index(app["app_label"]))

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        from dashboard.figures import figures
        from moderation.admin.queue import count_waiting

        return super().index(request, figures() | {"waiting": count_waiting(), "version": VERSION})
