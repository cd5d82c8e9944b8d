"""A player's rows on the boards. They follow from the games, so none is exported."""

from leaderboards.models import Result, Streak, Total
from leaderboards.storage import results, streaks, totals
from leaderboards.storage.locking import boards_locked
from players import holdings
from players.models import Player


@holdings.register
class BoardRows(holdings.Holding):
    stage = holdings.Stage.BOARDS
    models = (Result, Streak, Total)

    def merge(self, guest: Player, account: Player) -> None:
        """The games come back as the account's with the `refresh` that follows."""
        self.erase(guest)

    def refresh(self, player: Player) -> None:
        with boards_locked():
            results.refresh(player.pk)
            totals.note_sign_up(player.pk)
            streaks.refresh(player.pk)

    def erase(self, player: Player) -> None:
        with boards_locked():
            results.replace(Result.objects.filter(player=player), [])
            Streak.objects.filter(player=player).delete()
