from typing import Any

from django.contrib.auth.backends import AllowAllUsersModelBackend
from django.db.models import QuerySet
from django.http import HttpRequest

from players import limits
from players.models import Player
from players.names import name_key
from pyramid_web.limits import address_of
from pyramid_web.prepared import prepared

MODERATORS_MAY = frozenset(
    {
        "admin.view_logentry",
        "games.change_game",
        "moderation.change_report",
        "players.moderate",
        *(f"players.{verb}_listedword" for verb in ("add", "change", "delete")),
    }
)


class NameBackend(AllowAllUsersModelBackend):
    """Signs in by name, within the limits, for the site and the admin alike.

    A banned player's password still matches, so that the form can tell them of the ban.
    Every session stores this class's path: moving it would sign all guests out for good.
    """

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> Player | None:
        if request is not None:
            address, name = address_of(request), name_key(username or "")
            limits.SIGN_INS.spend(address)
            limits.GUESSES_FROM_AN_ADDRESS.spend(f"{address} {name}")
            limits.GUESSES_AT_A_NAME.spend(name)
        return super().authenticate(request, username, password, **kwargs)

    def get_user_permissions(self, user_obj: Any, obj: Any = None) -> set[str]:
        own = super().get_user_permissions(user_obj, obj)
        return own | MODERATORS_MAY if user_obj.is_active and user_obj.is_moderator else own

    def get_user(self, user_id: int) -> Player | None:
        return next(iter(_active_player(user_id)), None)


@prepared
def _active_player(player_id: int) -> QuerySet[Player]:
    return Player.objects.filter(pk=player_id, is_active=True)
