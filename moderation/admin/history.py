"""Who did what: Django's own log of the admin, which the queue writes to as well."""

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import date

from moderation.models import Subject
from players.models import Player


def record(moderator: Player, subject: Subject, what: str) -> None:
    """`what` names no player, since it outlives their deletion."""
    LogEntry.objects.log_actions(moderator.pk, [subject], CHANGE, what, single_object=True)


@admin.register(LogEntry)
class HistoryAdmin(admin.ModelAdmin[LogEntry]):
    list_display = ("when", "who", "what", "subject")
    list_display_links = None
    list_select_related = ("user", "content_type")
    search_fields = ("user__name", "object_repr", "change_message")
    ordering = ("-pk",)

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, object] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": "History"})

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: LogEntry | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: LogEntry | None = None) -> bool:
        return False

    def when(self, entry: LogEntry) -> str:
        return date(entry.action_time, "j M Y, H:i")

    def who(self, entry: LogEntry) -> str:
        return str(entry.user)

    def what(self, entry: LogEntry) -> str:
        return entry.get_change_message() or f"{entry.get_action_flag_display()}."

    def subject(self, entry: LogEntry) -> str:
        return f"{entry.content_type.name if entry.content_type else ''} {entry.object_repr}"
