from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from players import limits
from players.accounts import reset_links
from players.models import Player
from players.names import MAX_NAME_LENGTH
from players.renaming import available_name
from pyramid_web.refusals import RefusalError

_NEW_PASSWORD_HELP = _("At least 8 characters, and not a common one.")


def checked_name(text: str, player: Player | None, *, by_admin: bool = False) -> str:
    """`available_name`, with its refusal as a field's error."""
    try:
        return available_name(text, player, by_admin=by_admin)
    except RefusalError as refusal:
        raise forms.ValidationError(refusal.message, refusal.code) from None


def _name_field(**options: Any) -> forms.CharField:
    attrs = {
        "autocomplete": "username",
        "dir": "auto",
        "spellcheck": "false",
        # A browser counts some characters as two, so the exact limit is left to the server.
        "maxlength": 2 * MAX_NAME_LENGTH,
    }
    return forms.CharField(label=_("Name"), widget=forms.TextInput(attrs), **options)


def _email_field(**options: Any) -> forms.EmailField:
    widget = forms.EmailInput({"autocomplete": "email"})
    errors = {"invalid": _("That does not look like an email address.")}
    return forms.EmailField(max_length=254, widget=widget, error_messages=errors, **options)


class PlainForm(forms.Form):
    """The site's wording and looks, in place of allauth's."""

    wording: dict[str, tuple[StrOrPromise, StrOrPromise]] = {
        "oldpassword": (_("Current password"), ""),
        "password": (_("Password"), ""),
        "password1": (_("New password"), _NEW_PASSWORD_HELP),
        "password2": (_("The same again"), ""),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)
            if name in self.wording:
                field.label, field.help_text = self.wording[name]

    def add_error(self, field: str | None, error: Any) -> None:
        # allauth's Spanish is formal here, and the site's is not.
        if field == "password2" and not isinstance(error, forms.ValidationError):
            error = _("Type the same password in both fields.")
        super().add_error(field, error)


class SignInForm(PlainForm, allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = _name_field(max_length=4 * MAX_NAME_LENGTH)


class SignUpForm(PlainForm, allauth.SignupForm):  # type: ignore[misc]
    wording = PlainForm.wording | {"password1": (_("Password"), _NEW_PASSWORD_HELP)}

    def __init__(self, *args: Any, guest: Player | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.guest = guest
        self.fields["username"] = _name_field(
            initial=guest.name if guest else "",
            help_text=_("Other players see it, and you sign in with it."),
        )
        if settings.PYRAMID_SENDS_MAIL:
            self.fields["email"] = _email_field(
                label=_("Email (optional)"),
                required=False,
                help_text=_("Used only to reset a forgotten password."),
            )
        else:
            del self.fields["email"]

    def is_name_taken(self) -> bool:
        return self.has_error("username", "name_taken")

    def clean_username(self) -> str:
        return checked_name(self.cleaned_data["username"], self.guest)


class ChangePasswordForm(PlainForm, allauth.ChangePasswordForm):  # type: ignore[misc]
    def clean_oldpassword(self) -> str:
        limits.PASSWORD_CHECKS.spend(self.user.pk)
        password: str = super().clean_oldpassword()
        return password


class AskForResetForm(PlainForm):
    """Not allauth's, which looks the address up while the visitor waits."""

    email = _email_field(label=_("Email"))

    def save(self, request: HttpRequest) -> None:
        limits.RESET_MAILS.spend(self.cleaned_data["email"].lower())
        reset_links.send_soon(request, self.cleaned_data["email"])


class ResetPasswordForm(PlainForm, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class ConfirmedForm(PlainForm):
    """For a step that whoever finds the browser open must not take. Guests have no password."""

    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, *args: Any, player: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = player
        if not player.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        limits.PASSWORD_CHECKS.spend(self.player.pk)
        if not self.player.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class EmailForm(ConfirmedForm):
    email = _email_field(
        label=_("Email"), required=False, help_text=_("Leave it empty to have none.")
    )
    field_order = ["email", "password"]

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        return email.lower()
