from clubs.models import Member
from players import holdings
from players.models import Player


@holdings.register
class Memberships(holdings.Holding):
    stage = holdings.Stage.CONTESTS
    models = (Member,)

    def merge(self, guest: Player, account: Player) -> None:
        guest.memberships.filter(club__members__player=account).delete()
        guest.memberships.update(player=account)

    def erase(self, player: Player) -> None:
        player.memberships.all().delete()
