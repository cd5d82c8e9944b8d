"""The pages of the new device: one takes a code, and a press on the next uses it."""

import time
from typing import NamedTuple

from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from players import holdings
from players.accounts.handover import PATIENCE_S
from players.accounts.views import form_page
from players.devices import claiming, codes
from players.guests import viewer
from players.merging import CostlyMergeError
from players.models import SignInCode
from pyramid_web.refusals import RefusalError

_ENTERED = "entered_code"


class _Entered(NamedTuple):
    """A right code, which waits in the session for the press."""

    code: SignInCode
    next_url: str
    at_stake: list[str] | None
    """None until a press has shown that the guest cannot simply be merged."""


@never_cache
@form_page
def enter_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "account/move.html")
    typed, next_url = request.POST.get("code", ""), request.GET.get("next", "")
    try:
        code = codes.look_up(request, typed)
        claiming.refuse_unclaimable(code.player)
    except RefusalError as refusal:
        context = {"typed": typed, "error": refusal.message}
        return render(request, "account/move.html", context, status=refusal.status)
    _remember(
        request, _Entered(code, next_url if get_adapter().is_safe_url(next_url) else "/", None)
    )
    return redirect("move_confirm")


@never_cache
@form_page
def confirm(request: HttpRequest) -> HttpResponse:
    entered = _recall(request)
    if entered is None:
        return _start_again(request)
    # A page left open in another tab may have named someone else.
    if request.POST.get("player") != str(entered.code.player_id):
        return _ask(request, entered)
    choice = request.POST.get("guest")
    if choice == "stay":
        del request.session[_ENTERED]
        return redirect(entered.next_url)
    try:
        player = claiming.claim(
            request, entered.code, leave_guest=choice == "leave", may_cost=entered.at_stake or ()
        )
    except CostlyMergeError as cost:
        _remember(request, entered._replace(at_stake=list(cost.results)))
        return redirect("move_confirm")
    except codes.NoCodeError:
        return _start_again(request)
    request.session.pop(_ENTERED, None)
    messages.success(request, _("You are now %(name)s on this device.") % {"name": player.name})
    return redirect(entered.next_url)


def _ask(request: HttpRequest, entered: _Entered) -> HttpResponse:
    account, guest = entered.code.player, claiming.guest_of(request)
    claiming.refuse_unclaimable(account)
    context = {
        "account": account,
        "guest": guest,
        "present": viewer(request),
        "next_url": entered.next_url,
        "at_stake": holdings.describe(entered.at_stake or ()),
    }
    must_choose = guest and (guest.is_banned or entered.at_stake is not None)
    template = "account/choose.html" if must_choose else "account/move_confirm.html"
    return render(request, template, context)


def _start_again(request: HttpRequest) -> HttpResponse:
    if request.session.pop(_ENTERED, None):
        messages.info(request, _("That code has been used, or too much time has passed."))
        return redirect("move")
    # Back, after a press that worked.
    return redirect("account" if viewer(request) else "move")


def _remember(request: HttpRequest, entered: _Entered) -> None:
    request.session[_ENTERED] = entered._asdict() | {"code": entered.code.pk, "at": time.time()}


def _recall(request: HttpRequest) -> _Entered | None:
    noted = request.session.get(_ENTERED)
    if noted is None or time.time() - noted["at"] > PATIENCE_S:
        return None
    code = codes.living().filter(pk=noted["code"]).select_related("player").first()
    return _Entered(code, noted["next_url"], noted["at_stake"]) if code else None
