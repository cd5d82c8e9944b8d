"""A banned player keeps their session, which stands for nobody until the ban is lifted."""

from collections.abc import Callable

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.middleware import get_user
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext_lazy as _

from players import holdings
from players.lookup import lock_player
from players.models import Player
from players.sockets import close_sockets_of
from pyramid_web.middleware import refusal_response
from pyramid_web.refusals import ForbiddenError


class BannedError(ForbiddenError):
    def __init__(self) -> None:
        super().__init__("banned", _("An admin has banned you."))


class BannedVisitor(AnonymousUser):
    """Has a visitor's rights, so no page has to remember to ask."""

    def __init__(self, banned: Player) -> None:
        self.banned = banned


@transaction.atomic
def set_banned(player: Player, *, banned: bool) -> None:
    """A ban takes nothing away for good: lifting it brings back every result, and the sessions."""
    player = lock_player(player)
    player.is_active = not banned
    player.save(update_fields=["is_active"])
    holdings.refresh(player)
    if banned:
        close_sockets_of(player.pk, banned=True)


def banned_viewer(request: HttpRequest) -> Player | None:
    """Who would be asking, but for a ban."""
    return request.user.banned if isinstance(request.user, BannedVisitor) else None


def refuse_if_banned(request: HttpRequest) -> None:
    """Before anything that would give this browser a new player, in place of the banned one."""
    if banned_viewer(request):
        raise BannedError


class BanMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.user = SimpleLazyObject(lambda: _user_of(request))  # type: ignore[assignment]
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Name the true cause, where they would be told that their own game is not theirs."""
        if isinstance(error, ForbiddenError) and banned_viewer(request):
            return refusal_response(request, BannedError())
        return None


def _user_of(request: HttpRequest) -> Player | AnonymousUser:
    user, session = get_user(request), request.session
    if user.is_authenticated or SESSION_KEY not in session:
        return user
    player = Player.objects.filter(pk=session[SESSION_KEY]).first()
    proof = session.get(HASH_SESSION_KEY, "")
    if player and player.is_banned and constant_time_compare(proof, player.get_session_auth_hash()):
        return BannedVisitor(player)
    return user
