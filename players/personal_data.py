"""A player's own data: all of it to download, or all of it erased."""

from typing import Any

from allauth.account.models import EmailAddress
from django.db import transaction
from django.utils import timezone

from players import holdings
from players.lookup import lock_player
from players.models import Player
from players.names import DELETED_NAME
from players.sockets import close_sockets_of

_OWN_FIELDS = ("id", "name", "email", "is_guest", "date_joined", "last_login")


def export(player: Player) -> dict[str, Any]:
    data: dict[str, Any] = {
        "format": 1,
        "exported_at": timezone.now(),
        "player": {field: getattr(player, field) for field in _OWN_FIELDS},
    }
    for holding in holdings.in_order():
        data |= holding.export(player)
    return data


@transaction.atomic
def erase(player: Player) -> None:
    """Leave only a nameless row, on which other players' races and ghosts still stand."""
    player = lock_player(player)
    player.name = f"{DELETED_NAME} {player.pk}"
    player.is_active = player.is_staff = player.is_superuser = player.is_moderator = False
    player.deleted_at = timezone.now()
    player.last_login = None
    player.set_unusable_password()
    player.save()
    for holding in holdings.in_order():
        holding.erase(player)
    close_sockets_of(player.pk)


@transaction.atomic
def set_email(player: Player, email: str) -> None:
    player.email = email
    player.save(update_fields=["email"])
    # allauth keeps a copy of each address, and would go on sending reset links to an old one.
    EmailAddress.objects.filter(user=player).delete()
