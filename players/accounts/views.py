"""The viewer's own pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from players import holdings, personal_data, renaming
from players.accounts import handover
from players.accounts.forms import ConfirmedForm, EmailForm, SignInForm
from players.banning import banned_viewer
from players.devices import codes, signed_in
from players.following import followed_by
from players.guests import viewer
from players.models import Player
from players.names import BadNameError
from players.sockets import close_session_sockets
from pyramid_web import limits

View = Callable[[HttpRequest], HttpResponse]

form_page = require_http_methods(["GET", "HEAD", "POST"])


def players_only(view: Callable[[HttpRequest, Player], HttpResponse]) -> View:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        player = viewer(request)
        return view(request, player) if player else redirect_to_login(request.path)

    return never_cache(guarded)


def accounts_only(view: Callable[..., Any]) -> View:
    """Guests have no password or email, until they sign up."""

    def guarded(request: HttpRequest, player: Player) -> HttpResponse:
        return view(request) if player.has_usable_password() else redirect("account_signup")

    return players_only(guarded)


@never_cache
@form_page
def account(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    context: dict[str, Any] = {
        "player": player,
        "name": player.name if player else "",
        "followed": followed_by(player).order_by("name_key") if player else (),
        "recovery_code": player and codes.current(player, codes.Kind.RECOVERY),
        "has_other_key": player and player.is_guest and signed_in.has_other_key(player),
        "form": None if player else SignInForm(),
        "sends_mail": settings.PYRAMID_SENDS_MAIL,
    }
    if request.method == "POST":
        name = request.POST.get("name", "")
        try:
            renaming.rename_viewer(request, name)
        except (BadNameError, renaming.NameLockedError, renaming.NameTakenError) as refusal:
            context |= {"name": name, "name_error": refusal.message, "refusal": refusal.code}
            return render(request, "account/home.html", context, status=refusal.status)
        messages.success(request, _("Your name is changed."))
        return redirect("account")
    return render(request, "account/home.html", context)


@never_cache
@form_page
def choose(request: HttpRequest) -> HttpResponse:
    """Ends a sign-in that `handover` held back."""
    guest, waiting = viewer(request) or banned_viewer(request), handover.waiting_sign_in(request)
    if guest is None or not guest.is_guest:
        return redirect("account")
    if waiting is None:
        messages.info(request, _("That sign-in has run out. Please sign in again."))
        return redirect("account_login")
    next_url = waiting.next_url if get_adapter().is_safe_url(waiting.next_url) else "/"
    match request.POST.get("guest"):
        case "stay":
            handover.forget_sign_in(request)
            return redirect("account")
        case "leave":
            close_session_sockets(request)
        case "bring":
            handover.hand_over(request, waiting.account, may_cost=waiting.at_stake)
        case _:
            context = {
                "guest": guest,
                "account": waiting.account,
                "at_stake": holdings.describe(waiting.at_stake),
                "next_url": next_url,
            }
            return render(request, "account/choose.html", context)
    login(request, waiting.account)
    messages.success(request, _("You are signed in."))
    return redirect(next_url)


@form_page
def change_email(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    assert player is not None, "The route is for accounts only."
    if not (settings.PYRAMID_SENDS_MAIL or player.email):
        return redirect("account")
    form = EmailForm(posted(request), player=player, initial={"email": player.email})
    if form.is_valid():
        personal_data.set_email(player, form.cleaned_data["email"])
        done = _("Your email is saved.") if player.email else _("Your email is removed.")
        messages.success(request, done)
        return redirect("account")
    context = {"form": form, "sends_mail": settings.PYRAMID_SENDS_MAIL}
    return render(request, "account/email.html", context)


@require_safe
@players_only
def download(request: HttpRequest, player: Player) -> HttpResponse:
    limits.EXPORTS.spend(player.pk)
    return JsonResponse(
        personal_data.export(player),
        json_dumps_params={"ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="pyramid-arena.json"'},
    )


@form_page
@players_only
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    form = ConfirmedForm(posted(request), player=player)
    if form.is_valid():
        personal_data.erase(player)
        logout(request)
        messages.success(request, _("Your name and your results are deleted."))
        return redirect("/")
    return render(request, "account/delete.html", {"form": form, "player": player})


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None
