from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from about import details
from about.models import Details


@admin.register(Details)
class DetailsAdmin(admin.ModelAdmin[Details]):
    """One form, with no list before it."""

    fieldsets = (
        (None, {"fields": ("name", "contact", "announcement")}),
        ("Pages", {"fields": ("about", "privacy", "terms")}),
    )

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:about_details_change", Details().pk)

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Details:
        return details.stored()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Details | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Details, form: Any, change: bool) -> None:
        obj.save()
        details.remember(obj)
