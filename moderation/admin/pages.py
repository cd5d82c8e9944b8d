"""The queue's page."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path

from moderation.admin import queue
from moderation.models import Report
from players.models import Player


@admin.register(Report)
class QueueAdmin(admin.ModelAdmin[Report]):
    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.changelist_view)
        return [path("", view, name="moderation_report_changelist")]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        items = queue.waiting_items()
        if request.method == "POST":
            self._settle(request, items)
            return redirect(request.path)
        context = self.admin_site.each_context(request) | {
            "title": "Queue",
            "items": items,
            "more": sum(queue.count_waiting()) - len(items),
        }
        return render(request, "admin/moderation/queue.html", context)

    def _settle(self, request: HttpRequest, items: list[queue.Item]) -> None:
        assert isinstance(request.user, Player), "Only staff get this far."
        pressed = request.POST.get("item"), request.POST.get("remedy")
        for item in items:
            for remedy in item.remedies:
                if (item.key, remedy.key) == pressed:
                    remedy.apply(request.user)
                    item.close()
                    self.message_user(request, f"{item.title.text}: {remedy.done}")
                    return
        message = "That was settled already, or has changed. Nothing was done."
        self.message_user(request, message, messages.WARNING)
