"""A guest who signs in brings everything with them."""

from collections.abc import Collection

from django.db import transaction

from players import holdings
from players.models import Player
from players.sockets import close_sockets_of


class CostlyMergeError(Exception):
    def __init__(self, results: set[str]) -> None:
        self.results = results
        """Those of the account's that would no longer be ranked."""


@transaction.atomic
def merge_guest(guest: Player, account: Player, may_cost: Collection[str] | None = None) -> bool:
    """False if there was nothing to do: a second request for the same merge finds no guest.

    Given `may_cost`, it is undone if it costs the account any ranked result but those. It is tried
    and not foretold, so that no contest's rule has to be written a second time.
    """
    both = Player.objects.filter(pk__in=[guest.pk, account.pk], is_active=True).order_by("pk")
    locked = {player.pk: player for player in both.select_for_update(no_key=True)}
    if len(locked) < 2 or not locked[guest.pk].is_guest:
        return False
    guest, account = locked[guest.pk], locked[account.pk]
    ranked = holdings.ranked_results(account)
    for holding in holdings.in_order():
        holding.merge(guest, account)
    lost = ranked - holdings.ranked_results(account)
    if may_cost is not None and not lost.issubset(may_cost):
        raise CostlyMergeError(lost)
    account.date_joined = min(account.date_joined, guest.date_joined)
    account.save(update_fields=["date_joined"])
    close_sockets_of(guest.pk)
    guest.delete()
    holdings.refresh(account)
    return True
