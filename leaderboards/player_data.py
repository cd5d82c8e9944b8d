"""A player's rows on the boards. They follow from the games, so none is exported."""

from dailies.attempts import all_attempts
from dailies.models import oldest_open_date
from leaderboards.models import Result, Streak, Total
from leaderboards.storage import locks, results, streaks, totals
from players import holdings
from players.models import Player


@holdings.register
class BoardRows(holdings.Holding):
    stage = holdings.Stage.BOARDS
    models = (Result, Streak, Total)

    def merge(self, guest: Player, account: Player) -> None:
        """The games come back as the account's with the `refresh` that follows."""
        locks.lock_rows_of([guest.pk, account.pk])
        # All at once: that refresh must take no daily's lock after the one on totals.
        tried = all_attempts().filter(player=account).values_list("contest_id", flat=True)
        locks.lock_dailies({daily_id for daily_id in tried if daily_id})
        self.erase(guest)

    def rename(self, player: Player) -> None:
        """No row holds a name, but the boards that are open show it."""
        shown = player.results.filter(daily__date__gte=oldest_open_date(), time_ms__isnull=False)
        daily_ids = set(shown.values_list("daily", flat=True))
        locks.lock_dailies(daily_ids)
        results.note_changes(daily_ids, [player.pk])

    def refresh(self, player: Player) -> None:
        locks.lock_rows_of([player.pk])
        streaks.refresh([player.pk])
        results.refresh([player.pk])
        totals.note_sign_up(player.pk)

    def erase(self, player: Player) -> None:
        locks.lock_rows_of([player.pk])
        Streak.objects.filter(player=player).delete()
        results.forget(player.pk)
