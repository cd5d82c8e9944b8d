"""The pages of the device that a player has already."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from players import limits
from players.accounts.forms import ConfirmedForm
from players.accounts.views import form_page, players_only, posted
from players.devices import codes, signed_in
from players.models import Player
from pyramid_web.links import is_loopback, public_url
from pyramid_web.qr import qr_code


@form_page
@players_only
def devices(request: HttpRequest, player: Player) -> HttpResponse:
    if request.method == "POST":
        _sign_out(request, player, request.POST.get("device"))
        return redirect("account_devices")
    context = {
        "player": player,
        "browsers": signed_in.browsers_of(player, request),
        "recovery_code": codes.current(player, codes.Kind.RECOVERY),
    }
    return render(request, "account/devices.html", context)


def _sign_out(request: HttpRequest, player: Player, only: str | None) -> None:
    count = signed_in.sign_out_others(request, player, only)
    if not count:
        messages.info(request, _("That device was signed out already."))
        return
    done = ngettext("%(count)s device is signed out.", "%(count)s devices are signed out.", count)
    messages.success(request, done % {"count": count})
    if codes.current(player, codes.Kind.RECOVERY):
        messages.info(
            request, _("Your recovery code still works. If someone else may have it, replace it.")
        )


@form_page
@players_only
def add_device(request: HttpRequest, player: Player) -> HttpResponse:
    codes.refuse_staff(player)
    if request.method != "POST":
        return render(request, "account/add_device.html")
    code = codes.issue_transfer(player)
    link, address = code.link(request), public_url(request, reverse("move"))
    context = {
        "code": code,
        "qr_code": qr_code(link),
        "address": address.partition("://")[2].rstrip("/"),
        "is_out_of_reach": is_loopback(address),
        "known_ids": [browser.id for browser in signed_in.browsers_of(player)],
    }
    return render(request, "account/add_device.html", context)


@form_page
@players_only
def recovery_code(request: HttpRequest, player: Player) -> HttpResponse:
    codes.refuse_staff(player)
    if "remove" in request.POST:
        codes.withdraw(player, codes.Kind.RECOVERY)
        messages.success(request, _("Your recovery code no longer works."))
        return redirect("account_devices")
    form = ConfirmedForm(posted(request), player=player)
    if not form.is_valid():
        context = {"form": form, "present": codes.current(player, codes.Kind.RECOVERY)}
        return render(request, "account/recovery_code.html", context)
    limits.NEW_CODES.spend(player.pk)
    try:
        code = codes.replace(player, codes.Kind.RECOVERY, request.POST.get("seen", ""))
    except codes.ReplacedError as refusal:
        messages.info(request, str(refusal.message))
        return redirect("account_recovery_code")
    shown = {"code": code, "address": public_url(request, reverse("move"))}
    return render(request, "account/recovery_code.html", shown)
