"""allauth's pages, each changed only where guests or the limits need it."""

from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.contrib.auth import logout
from django.http import HttpRequest
from django.shortcuts import redirect

from players import limits
from players.accounts import forms
from players.banning import banned_viewer, refuse_if_banned
from players.devices.signed_in import has_other_key
from players.guests import viewer
from players.renaming import NameTakenError
from players.sockets import keep_session_sockets
from pyramid_web.limits import address_of


class _Page:
    request: HttpRequest

    def get_context_data(self, **kwargs: Any) -> Any:
        player = viewer(self.request)
        return super().get_context_data(  # type: ignore[misc]
            guest=player if player and player.is_guest else None,
            sends_mail=settings.PYRAMID_SENDS_MAIL,
            **kwargs,
        )


class _Entrance(_Page):
    """Open to visitors and guests. Someone with an account is sent on their way."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if (player := viewer(request)) and not player.is_guest:
            return redirect(self.get_next_url() or "account")  # type: ignore[attr-defined]
        return super().dispatch(request, *args, **kwargs)  # type: ignore[misc]


class SignIn(_Entrance, allauth.LoginView):  # type: ignore[misc]
    form_class = forms.SignInForm


class SignUp(_Entrance, allauth.SignupView):  # type: ignore[misc]
    form_class = forms.SignUpForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        refuse_if_banned(request)
        return super().dispatch(request, *args, **kwargs)

    def get_form_kwargs(self) -> Any:
        return super().get_form_kwargs() | {"guest": viewer(self.request)}

    def form_valid(self, form: forms.SignUpForm) -> Any:
        limits.SIGN_UPS.spend(address_of(self.request))
        try:
            with keep_session_sockets(self.request):
                return super().form_valid(form)
        except NameTakenError as refusal:
            form.add_error("username", refusal.message)
            return self.form_invalid(form)


class SignOut(_Page, allauth.LogoutView):  # type: ignore[misc]
    """To allauth, a banned player is signed out already. Someone else may need their browser."""

    def get_context_data(self, **kwargs: Any) -> Any:
        player = viewer(self.request)
        return super().get_context_data(has_other_key=player and has_other_key(player), **kwargs)

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if banned_viewer(request):
            return self.render_to_response(self.get_context_data())
        return super().get(request, *args, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if banned_viewer(request):
            logout(request)
        return super().post(request, *args, **kwargs)


class ChangePassword(allauth.PasswordChangeView):  # type: ignore[misc]
    form_class = forms.ChangePasswordForm


class AskForReset(_Page, allauth.PasswordResetView):  # type: ignore[misc]
    form_class = forms.AskForResetForm

    def form_valid(self, form: forms.AskForResetForm) -> Any:
        if not settings.PYRAMID_SENDS_MAIL:
            return self.form_invalid(form)
        limits.RESET_REQUESTS.spend(address_of(self.request))
        return super().form_valid(form)


class ResetAsked(_Page, allauth.PasswordResetDoneView):  # type: ignore[misc]
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.PYRAMID_SENDS_MAIL:
            return redirect("account_reset_password")
        return super().get(request, *args, **kwargs)


class ResetPassword(_Page, allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    form_class = forms.ResetPasswordForm

    def logout(self) -> None:
        """allauth signs out whoever opens the link, which would lose a guest their games."""
