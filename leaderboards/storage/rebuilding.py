"""Works all standings out again from the games, to compare them with what is stored or mend it.

It goes a daily, a period or a batch of players at a time, and locks only rows that it is mending.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Count, Q, Sum

from dailies.attempts import all_attempts, attempts_at
from dailies.models import Daily
from games.boards.differences import Difference, compare, derived, settle
from games.boards.periods import Period, periods_holding
from leaderboards.models import Result, Streak, Tally, Total
from leaderboards.ratings import ledger
from leaderboards.ratings.models import Rating, RatingChange
from leaderboards.storage import locks, points, results, streaks
from leaderboards.storage.tallies import Counts, add_to_tallies, points_tally, tallies_of_daily
from leaderboards.storage.totals import WINNERS_POINTS
from players.models import Player

_PLAYERS_A_READ = 1000


def _shortfall(difference: Difference) -> Tally:
    """A tally is mended by adding to it, so that what has been counted since is kept."""
    counts = {
        name: getattr(difference.wanted, name, 0) - getattr(difference.stored, name, 0)
        for name in ("everyone", "accounts")
    }
    return Tally(board=difference.row.board, bucket=difference.row.bucket, **counts)


derived(Result, "game_id")
derived(Total, "period", "player_id")
derived(Streak, "player_id")
derived(Tally, "board", "bucket", mend=lambda wrong: add_to_tallies([*map(_shortfall, wrong)]))
derived(Rating, "variant", "player_id")
derived(RatingChange, "race_id", "player_id")


def differences(*, repair: bool) -> Iterator[str]:
    """A line for each stored row that is not what the games make it."""
    dailies = list(Daily.objects.order_by("date", "variant"))
    for daily in dailies:
        yield from _settle_daily(daily, repair=repair)
    for period in dict.fromkeys(each for daily in dailies for each in periods_holding(daily.date)):
        yield from settle(partial(_in_period, period), lambda _: locks.lock_totals(), repair=repair)
    player_ids = list(Player.objects.order_by("pk").values_list("pk", flat=True))
    for first in range(0, len(player_ids), _PLAYERS_A_READ):
        batch = player_ids[first : first + _PLAYERS_A_READ]
        yield from settle(partial(_in_streaks, batch), _lock_players, repair=repair)
    yield from settle(_strays, _lock_players, repair=repair)
    for variant in ledger.rated_variants():
        yield from settle(partial(_in_ratings, variant), _lock_ratings, repair=repair)


def _settle_daily(daily: Daily, *, repair: bool) -> list[str]:
    def lock(rows: list[Any]) -> None:
        _lock_players(rows)
        locks.lock_dailies([daily.pk])

    lines = list(settle(partial(_in_daily, daily), lock, repair=repair))
    if repair and lines:
        with transaction.atomic():
            locks.lock_dailies([daily.pk])
            results.note_changes([daily.pk], [], reranked=[daily.pk])
            results.start_new_edition([daily.pk])
    if repair and points.unscored().filter(daily=daily).exists():
        points.score(daily.pk)
    return lines


def _in_daily(daily: Daily) -> list[Difference]:
    stored = Result.objects.filter(daily=daily)
    wanted = list(results.derive(attempts_at(daily)))
    ranked = [result for result in wanted if result.is_ranked]
    if points.unscored().filter(daily=daily).exists():
        due = dict(stored.values_list("pk", "points"))  # They are still to follow.
    else:
        due = points.awards(ranked)
    for result in ranked:
        result.points = due.get(result.pk, 0)
    return compare(stored, wanted) + _in_tallies(tallies_of_daily(daily.pk), Counts(wanted))


def _in_period(period: Period) -> list[Difference]:
    earning = Result.objects.filter(daily__date__range=(period.first, period.last), points__gt=0)
    sums = earning.values_list("player", "is_account").annotate(
        Sum("points"), Count("pk"), wins=Count("pk", filter=Q(points=WINNERS_POINTS))
    )
    wanted = [
        Total(
            period=period.key,
            player_id=player_id,
            is_account=is_account,
            points=earned,
            clears=clears,
            wins=wins,
        )
        for player_id, is_account, earned, clears, wins in sums
    ]
    stored = Total.objects.filter(period=period.key)
    return compare(stored, wanted) + _in_tallies([points_tally(period.key)], Counts(wanted))


def _in_streaks(player_ids: list[int]) -> list[Difference]:
    wanted = streaks.derive(all_attempts().filter(player__in=player_ids))
    return compare(Streak.objects.filter(player__in=player_ids), wanted)


def _strays() -> list[Difference]:
    """Rows that belong to no daily, period or player, which the other steps never see."""
    dailies = list(Daily.objects.values_list("pk", "date"))
    periods = {period.key for _, day in dailies for period in periods_holding(day)}
    boards = {board for pk, _ in dailies for board in tallies_of_daily(pk)}
    boards.update(map(points_tally, periods))
    unknown = set(Tally.objects.values_list("board", flat=True).distinct()) - boards
    return [
        *compare(Result.objects.exclude(daily__in=Daily.objects.all()), []),
        *compare(Total.objects.exclude(period__in=periods), []),
        *compare(Streak.objects.exclude(player__in=Player.objects.all()), []),
        *_in_tallies(list(unknown), Counts()),
    ]


def _in_ratings(variant: str) -> list[Difference]:
    changes, ratings = ledger.worked_out(variant)
    return [
        *compare(Rating.objects.filter(variant=variant), ratings),
        *compare(RatingChange.objects.filter(variant=variant), changes),
    ]


def _in_tallies(boards: list[str], counts: Counts) -> list[Difference]:
    stored = Tally.objects.filter(board__in=boards).exclude(everyone=0, accounts=0)
    return compare(stored, counts.rows())


def _lock_players(rows: list[Any]) -> None:
    locks.lock_rows_of([row.player_id for row in rows if not isinstance(row, Tally)])


def _lock_ratings(rows: list[Any]) -> None:
    ledger.lock(rows[0].variant)
