"""Renaming and banning players, and the blocklist."""

from typing import Any

import allauth.account.admin  # noqa: F401
from allauth.account.models import EmailAddress
from django import forms
from django.contrib import admin, messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.admin import UserAdmin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.defaultfilters import date
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join

from players.accounts.forms import checked_name
from players.accounts.handover import hand_over
from players.banning import set_banned
from players.devices.admin_link import link_page, obstacle_to_link
from players.models import ListedWord, Player
from players.renaming import rename
from pyramid_web.admin_lists import OfferedFiltersOnly

_RIGHTS = ("is_moderator", "is_staff", "is_superuser", "groups")
_NOT_YOURSELF = "You cannot ban yourself: nobody might be left to lift it."


class AdminSignInForm(AdminAuthenticationForm):
    def confirm_login_allowed(self, user: Player) -> None:
        """Whoever hosts the site has often played on it first, as a guest."""
        super().confirm_login_allowed(user)
        assert self.request is not None
        hand_over(self.request, user)


class PlayerForm(forms.ModelForm[Player]):
    is_own = False
    banned = forms.BooleanField(
        required=False, help_text="Cannot play, and is off every board, until you lift it."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["banned"] = self.instance.is_banned

    def clean_name(self) -> str:
        return checked_name(self.cleaned_data["name"], self.instance, by_admin=True)

    def clean_banned(self) -> bool:
        if self.is_own and self.cleaned_data["banned"]:
            raise forms.ValidationError(_NOT_YOURSELF)
        return bool(self.cleaned_data["banned"])


@admin.register(Player)
class PlayerAdmin(OfferedFiltersOnly, UserAdmin[Player]):
    form = PlayerForm
    list_display = ("name", "is_guest", "is_bot", "is_active", "date_joined")
    list_filter = ("is_active", "is_guest", "is_bot", "is_moderator", "is_staff", "name_locked")
    search_fields = ("name", "name_key", "former_names__name")
    ordering = ("-pk",)
    actions = ("ban", "lift_ban")
    fieldsets = (
        (None, {"fields": ("name", "name_locked", "former_names", "banned", "is_guest")}),
        ("Dates", {"fields": ("date_joined", "last_login")}),
        ("Account", {"fields": ("email", "password_link", "recovery_link")}),
        ("Rights", {"fields": _RIGHTS}),
    )
    readonly_fields = (
        "former_names",
        "email",
        "password_link",
        "recovery_link",
        "is_guest",
        "date_joined",
        "last_login",
    )
    filter_horizontal = ("groups",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        """Staff who could set a superuser's password would be superusers themselves.

        Computer rivals are left out: a new name or a password would make one pass for a person.
        """
        players = super().get_queryset(request).filter(deleted_at=None, is_rival=False)
        return players if _is_superuser(request) else players.filter(is_staff=False)

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> Any:
        may_grant = _is_superuser(request) and obj is not None and not obj.is_guest
        return (*self.readonly_fields, *(() if may_grant else _RIGHTS))

    def get_form(self, request: HttpRequest, obj: Player | None = None, **options: Any) -> Any:  # type: ignore[override]
        form: Any = super().get_form(request, obj, **options)  # A new class for each request.
        form.is_own = obj == request.user
        return form

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        return self.fieldsets if self._may_see_accounts(request) else self.fieldsets[:2]

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return [*self.search_fields, *["=email"] * self._may_see_accounts(request)]

    def _may_see_accounts(self, request: HttpRequest) -> bool:
        """A moderator gets no email, sets no password and issues no link."""
        return super().has_change_permission(request)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:
        if not self._may_see_accounts(request):
            raise PermissionDenied
        return super().user_change_password(request, id, form_url)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.recovery_link_view)
        own = path("<int:player_id>/recovery-link/", view, name="players_player_recovery_link")
        return [own, *super().get_urls()]

    def recovery_link_view(self, request: HttpRequest, player_id: int) -> HttpResponse:
        if not self._may_see_accounts(request):
            raise PermissionDenied
        return link_page(request, get_object_or_404(self.get_queryset(request), pk=player_id), self)

    def has_view_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return super().has_view_permission(request) or self.has_change_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return self._may_see_accounts(request) or request.user.has_perm("players.moderate")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if "is_moderator" in form.changed_data:
            obj.is_staff = obj.is_moderator or obj.is_superuser
        obj.is_staff |= obj.is_moderator
        obj.save(update_fields=["is_moderator", "is_staff", "is_superuser", "name_locked"])
        if "name" in form.changed_data:
            locks = not obj.is_staff and "name_locked" not in form.changed_data
            rename(obj, form.cleaned_data["name"], by_admin=True, lock=locks)
        if "banned" in form.changed_data:
            set_banned(obj, banned=form.cleaned_data["banned"])

    def former_names(self, player: Player) -> str:
        rows = (
            (each.name, date(each.until), ", changed by a moderator" * each.was_removed)
            for each in player.former_names.order_by("-pk")
        )
        return format_html_join("", "<bdi>{}</bdi>, until {}{}<br>", rows) or "None"

    @admin.display(description="Password")
    def password_link(self, player: Player) -> str:
        if player.is_guest:
            return "A guest has none."
        url = reverse("admin:auth_user_password_change", args=[player.pk])
        return format_html('<a href="{}">Set a new password</a>', url)

    def recovery_link(self, player: Player) -> str:
        url = reverse("admin:players_player_recovery_link", args=[player.pk])
        return obstacle_to_link(player) or format_html('<a href="{}">Issue a link</a>', url)

    @admin.action(description="Ban the selected players", permissions=["change"])
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        if players.filter(pk=request.user.pk or 0).exists():
            self.message_user(request, _NOT_YOURSELF, messages.WARNING)
        others = players.filter(is_active=True).exclude(pk=request.user.pk or 0)
        self._set_banned(request, others, "Banned", banned=True)

    @admin.action(description="Lift the ban on the selected players", permissions=["change"])
    def lift_ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_banned(request, players.filter(is_active=False), "Restored", banned=False)

    def _set_banned(
        self, request: HttpRequest, players: QuerySet[Player], done: str, *, banned: bool
    ) -> None:
        for player in players:
            set_banned(player, banned=banned)
            self.log_change(request, player, f"{done}.")
        level = messages.SUCCESS if players else messages.WARNING
        self.message_user(request, f"{done}: {len(players)}.", level)


class ListedWordForm(forms.ModelForm[ListedWord]):
    def clean_word(self) -> str:
        word: str = self.cleaned_data["word"]
        if not any(map(str.isalnum, word)):
            raise forms.ValidationError("A word needs a letter or a digit.")
        return word


@admin.register(ListedWord)
class ListedWordAdmin(admin.ModelAdmin[ListedWord]):
    form = ListedWordForm
    list_display = ("word", "use")
    search_fields = ("word",)
    ordering = ("word",)
    radio_fields = {"use": admin.VERTICAL}


def _is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, Player) and request.user.is_superuser


admin.site.login_form = AdminSignInForm
admin.site.unregister(EmailAddress)
