from django.db import transaction

from players import holdings
from players.lookup import lock_player
from players.models import Player
from players.sockets import close_sockets_of


@transaction.atomic
def set_banned(player: Player, *, banned: bool) -> None:
    """A ban takes nothing away for good: lifting it brings back every result, and the sessions."""
    player = lock_player(player)
    player.is_active = not banned
    player.save(update_fields=["is_active"])
    holdings.refresh(player)
    if banned:
        close_sockets_of(player.pk)
