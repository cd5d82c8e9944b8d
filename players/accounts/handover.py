"""What becomes of a browser's guest when it signs in, by whichever form."""

import time
from collections.abc import Collection
from typing import NamedTuple

from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from players.banning import banned_viewer
from players.guests import viewer
from players.merging import CostlyMergeError, merge_guest
from players.models import Player
from players.sockets import close_session_sockets

PATIENCE_S = 10 * 60
_WAITING = "waiting_sign_in"


class WaitingSignIn(NamedTuple):
    """Its password was right, and it waits for a choice about the guest."""

    account: Player
    at_stake: list[str]
    next_url: str


def hand_over(request: HttpRequest, account: Player, may_cost: Collection[str] = ()) -> None:
    """Just before a sign-in replaces the session: keep a guest's games, and close old sockets.

    Where something would be lost, this changes nothing, and sends the player to choose.
    """
    if (banned := banned_viewer(request)) and banned.is_guest:
        raise _asking(request, account, at_stake=())
    present = viewer(request)
    if present is None or present == account:
        return
    try:
        if present.is_guest and merge_guest(present, account, may_cost):
            messages.success(request, _("What you played here as a guest is now in your account."))
    except CostlyMergeError as cost:
        raise _asking(request, account, cost.results) from None
    close_session_sockets(request)


def waiting_sign_in(request: HttpRequest) -> WaitingSignIn | None:
    """None once it is stale, or the account has a new password or a ban."""
    noted = request.session.get(_WAITING)
    if noted is None or time.time() - noted["at"] > PATIENCE_S:
        return None
    account = Player.objects.filter(pk=noted["account"], is_active=True).first()
    if account and constant_time_compare(noted["proof"], account.get_session_auth_hash()):
        return WaitingSignIn(account, noted["at_stake"], noted["next"])
    return None


def forget_sign_in(request: HttpRequest) -> None:
    request.session.pop(_WAITING, None)


def _asking(request: HttpRequest, account: Player, at_stake: Collection[str]) -> Exception:
    request.session[_WAITING] = {
        "account": account.pk,
        "proof": account.get_session_auth_hash(),
        "at": time.time(),
        "at_stake": list(at_stake),
        "next": request.POST.get("next") or request.GET.get("next", ""),
    }
    # allauth's middleware answers with it, from the admin's form too.
    interruption: Exception = ImmediateHttpResponse(redirect("account_choose"))
    return interruption
