"""Keeps each player's totals equal to the points on their results."""

from collections.abc import Iterable

from dailies.models import Daily
from games.boards.periods import periods_holding
from leaderboards.models import Result, Total
from leaderboards.storage import locks
from leaderboards.storage.tallies import Counts

WINNERS_POINTS = 100


def credit(awards: Iterable[tuple[Result, int]]) -> None:
    """Move the totals from what these results have earned so far to what they earn now.

    Hold the locks on their dailies.
    """
    awards = list(awards)
    if not awards:
        return
    locks.lock_totals()
    dates = Daily.objects.filter(pk__in={result.daily_id for result, _ in awards})
    periods = {
        pk: [period.key for period in periods_holding(day)]
        for pk, day in dates.values_list("pk", "date")
    }
    stored = Total.objects.filter(
        player__in={result.player_id for result, _ in awards},
        period__in={key for keys in periods.values() for key in keys},
    )
    totals = {(total.player_id, total.period): total for total in stored}
    counts = Counts()
    for result, points in awards:
        for period in periods[result.daily_id]:
            fresh = Total(player_id=result.player_id, period=period, is_account=result.is_account)
            total = totals.setdefault((result.player_id, period), fresh)
            counts.remove(total)
            total.points += points - result.points
            total.clears += bool(points) - bool(result.points)
            total.wins += (points == WINNERS_POINTS) - (result.points == WINNERS_POINTS)
            counts.add(total)
    # Far quicker than the ORM's `bulk_update`.
    stored.delete()
    Total.objects.bulk_create(total for total in totals.values() if total.clears)
    counts.save()


def note_sign_up(player_id: int) -> None:
    """Does nothing unless the player earned their totals as a guest, and is one no longer."""
    outdated = Total.objects.filter(player=player_id, is_account=False, player__is_guest=False)
    if not outdated.exists():
        return
    locks.lock_totals()
    counts = Counts()
    for total in outdated:
        counts.remove(total)
        total.is_account = True
        counts.add(total)
    outdated.update(is_account=True)
    counts.save()
