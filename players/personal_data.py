"""A player's own data: all of it to download, or all of it erased."""

from typing import Any, cast

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from players.lookup import lock_player
from players.models import Follow, Player
from players.names import DELETED_NAME
from players.signals import (
    player_changed,
    player_erased,
    player_erasing,
    player_exporting,
    player_leaving,
)
from players.sockets import close_sockets_of

_OWN_FIELDS = ("id", "name", "email", "is_guest", "date_joined", "last_login")


def export(player: Player) -> dict[str, Any]:
    data: dict[str, Any] = {
        "format": 1,
        "exported_at": timezone.now(),
        "player": {field: getattr(player, field) for field in _OWN_FIELDS},
        "following": [
            {"id": follow.followed_id, "name": follow.followed.name, "since": follow.created_at}
            for follow in player.follows.select_related("followed").order_by("created_at")
        ],
    }
    for _, sections in player_exporting.send(Player, player=player):
        data.update(cast("dict[str, Any]", sections))
    return data


@transaction.atomic
def erase(player: Player) -> None:
    """Leave only a nameless row, on which other players' races and ghosts still stand."""
    player = lock_player(player)
    player.name = f"{DELETED_NAME} {player.pk}"
    player.is_active = player.is_staff = player.is_superuser = False
    player.deleted_at = timezone.now()
    player.last_login = None
    player.set_unusable_password()
    player.save()
    set_email(player, "")
    player.groups.clear()
    player.user_permissions.clear()
    Follow.objects.filter(Q(follower=player) | Q(followed=player)).delete()
    LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(Player), object_id=str(player.pk)
    ).update(object_repr=player.name)
    player_leaving.send(Player, player=player)
    player_erasing.send(Player, player=player)
    player_erased.send(Player, player=player)
    player_changed.send(Player, player=player)
    close_sockets_of(player.pk)


@transaction.atomic
def set_email(player: Player, email: str) -> None:
    player.email = email
    player.save(update_fields=["email"])
    # allauth keeps a copy of each address, and would go on sending reset links to an old one.
    EmailAddress.objects.filter(user=player).delete()
