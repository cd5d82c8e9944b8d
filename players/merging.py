"""A guest who signs in brings everything with them."""

from django.db import transaction

from players import holdings
from players.models import Player
from players.sockets import close_sockets_of


@transaction.atomic
def merge_guest(guest: Player, account: Player) -> bool:
    """False if there was nothing to do: a second request for the same merge finds no guest."""
    both = Player.objects.filter(pk__in=[guest.pk, account.pk], is_active=True).order_by("pk")
    locked = {player.pk: player for player in both.select_for_update(no_key=True)}
    if len(locked) < 2 or not locked[guest.pk].is_guest:
        return False
    guest, account = locked[guest.pk], locked[account.pk]
    for holding in holdings.in_order():
        holding.merge(guest, account)
    account.date_joined = min(account.date_joined, guest.date_joined)
    account.save(update_fields=["date_joined"])
    close_sockets_of(guest.pk)
    guest.delete()
    holdings.refresh(account)
    return True
