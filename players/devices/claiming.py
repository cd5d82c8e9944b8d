"""A browser becomes the player whose code it holds."""

from collections.abc import Collection

from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from players import sessions
from players.banning import banned_viewer
from players.devices import codes
from players.guests import viewer
from players.merging import CostlyMergeError, merge_guest
from players.models import Player, SignInCode
from players.sockets import close_session_sockets
from pyramid_web.refusals import ForbiddenError


def refuse_unclaimable(player: Player) -> None:
    if player.is_banned:
        raise ForbiddenError("banned", _("This code is for a player whom an admin has banned."))
    codes.refuse_staff(player)


def guest_of(request: HttpRequest) -> Player | None:
    """This browser's guest, banned or not."""
    present = viewer(request) or banned_viewer(request)
    return present if present and present.is_guest else None


def claim(
    request: HttpRequest,
    code: SignInCode,
    *,
    leave_guest: bool = False,
    may_cost: Collection[str] | None = (),
) -> Player:
    """This browser's guest is merged as at a sign-in. Whatever is raised leaves the code good."""
    if viewer(request) == code.player:
        return code.player
    guest = None if leave_guest else guest_of(request)
    with transaction.atomic():
        player = _use(code, guest)
        if guest and guest.is_banned:
            raise CostlyMergeError(set())
        if guest:
            merge_guest(guest, player, may_cost)
    close_session_sockets(request)
    login(request, player)
    sessions.note_code(request, code.kind)
    return player


def _use(code: SignInCode, guest: Player | None) -> Player:
    """Holds both players' rows, in the order that the merge will want them."""
    both = Player.objects.filter(pk__in=[code.player_id, (guest or code.player).pk]).order_by("pk")
    locked = {player.pk: player for player in both.select_for_update(no_key=True)}
    still_good = codes.living().filter(pk=code.pk)
    if not still_good.exists():
        raise codes.NoCodeError
    refuse_unclaimable(locked[code.player_id])
    # A recovery code stays: were the answer lost on its way, a guest would have no key left.
    if code.kind != codes.Kind.RECOVERY:
        still_good.delete()
    return locked[code.player_id]
