"""Works all standings out again from the games, to compare them with what is stored or replace it.

It goes a daily, a period or a batch of players at a time, so that a running site only pauses.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Count, F, Model, Q, QuerySet, Sum

from dailies.attempts import all_attempts, attempts_at
from dailies.models import Daily
from games.boards.periods import Period, periods_holding
from leaderboards.models import DailyState, Result, Streak, Tally, Total
from leaderboards.ratings import ledger
from leaderboards.ratings.models import Rating, RatingChange
from leaderboards.storage import points, results, streaks
from leaderboards.storage.locking import boards_locked
from leaderboards.storage.tallies import Counts, points_tally, tallies_of_daily
from leaderboards.storage.totals import WINNERS_POINTS
from players.models import Player

_BATCH = 1000
_KEYS: dict[type[Model], Sequence[str]] = {
    Result: ("game_id",),
    Total: ("period", "player_id"),
    Streak: ("player_id",),
    Tally: ("board", "bucket"),
    Rating: ("variant", "player_id"),
    RatingChange: ("race_id", "player_id"),
}

Rows = dict[tuple[Any, ...], dict[str, Any]]


def differences(*, repair: bool) -> Iterator[str]:
    """A line for each stored row that is not what the games make it."""
    dailies = list(Daily.objects.order_by("date", "variant"))
    for daily in dailies:
        yield from _daily(daily, repair)
    periods = {period.key: period for daily in dailies for period in periods_holding(daily.date)}
    for period in periods.values():
        yield from _period(period, repair)
    yield from _streaks(repair)
    yield from _strays(repair)
    yield from _ratings(repair)


@boards_locked()
def _daily(daily: Daily, repair: bool) -> list[str]:
    stored = Result.objects.filter(daily=daily)
    wanted = list(results.derive(attempts_at(daily)))
    if not repair and points.unscored().filter(daily=daily).exists():
        due = dict(stored.filter(is_ranked=True).values_list("pk", "points"))  # Still to follow.
    else:
        due = points.awards(result for result in wanted if result.is_ranked)
    for result in wanted:
        result.points = due.get(result.pk, 0)
    lines = _reconcile(stored, wanted, repair)
    lines += _tallies(tallies_of_daily(daily.pk), Counts(wanted), repair)
    if repair and lines:
        results.note_changes({daily.pk}, reranked=True)
        DailyState.objects.filter(daily=daily).update(
            scoring=F("ranking"),
            scored=F("ranking"),
            scored_accounts_only=settings.PYRAMID_ACCOUNTS_ONLY_BOARDS,
        )
    return lines


@boards_locked()
def _period(period: Period, repair: bool) -> list[str]:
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
    lines = _reconcile(Total.objects.filter(period=period.key), wanted, repair)
    return lines + _tallies([points_tally(period.key)], Counts(wanted), repair)


def _streaks(repair: bool) -> Iterator[str]:
    player_ids = list(Player.objects.order_by("pk").values_list("pk", flat=True))
    for first in range(0, len(player_ids), _BATCH):
        batch = player_ids[first : first + _BATCH]
        with boards_locked():
            wanted = list(streaks.derive(all_attempts().filter(player__in=batch)))
            lines = _reconcile(Streak.objects.filter(player__in=batch), wanted, repair)
        yield from lines


@boards_locked()
def _strays(repair: bool) -> list[str]:
    """Rows that belong to no daily, period or player, which the steps above never see."""
    dailies = list(Daily.objects.values_list("pk", "date"))
    periods = {period.key for _, day in dailies for period in periods_holding(day)}
    boards = {board for pk, _ in dailies for board in tallies_of_daily(pk)}
    boards.update(map(points_tally, periods))
    unknown = set(Tally.objects.values_list("board", flat=True).distinct()) - boards
    strays = (
        Result.objects.exclude(daily__in=Daily.objects.all()),
        Total.objects.exclude(period__in=periods),
        Streak.objects.exclude(player__in=Player.objects.all()),
        Tally.objects.filter(board__in=unknown),
    )
    return [line for rows in strays for line in _reconcile(rows, [], repair)]


@transaction.atomic
def _ratings(repair: bool) -> list[str]:
    def snapshot() -> list[tuple[type[Model], Rows]]:
        models = (Rating, RatingChange)
        return [(model, _rows(model, model.objects.iterator())) for model in models]

    before = snapshot()
    ledger.rebuild()
    after = snapshot()
    transaction.set_rollback(not repair)
    return [
        line
        for (model, stored), (_, wanted) in zip(before, after, strict=True)
        for line in _compare(model, stored, wanted)
    ]


def _tallies(boards: list[str], counts: Counts, repair: bool) -> list[str]:
    stored = Tally.objects.filter(board__in=boards)
    lines = _reconcile(stored.exclude(everyone=0, accounts=0), counts.rows(), repair=False)
    if repair and lines:
        stored.delete()
        counts.save()
    return lines


def _reconcile(stored: QuerySet[Any], wanted: Sequence[Model], repair: bool) -> list[str]:
    model = stored.model
    lines = list(_compare(model, _rows(model, stored.iterator()), _rows(model, wanted)))
    if repair and lines:
        stored.delete()
        model.objects.bulk_create(wanted, batch_size=_BATCH)
    return lines


def _rows(model: type[Model], instances: Iterable[Model]) -> Rows:
    columns = [field.attname for field in model._meta.concrete_fields if field.name != "id"]
    return {
        tuple(getattr(row, part) for part in _KEYS[model]): {
            column: getattr(row, column) for column in columns
        }
        for row in instances
    }


def _compare(model: type[Model], stored: Rows, wanted: Rows) -> Iterator[str]:
    for key in stored | wanted:
        has, should = stored.get(key), wanted.get(key)
        if has == should:
            continue
        named = ", ".join(f"{part} {value}" for part, value in zip(_KEYS[model], key, strict=True))
        if has is None or should is None:
            fault = "is missing" if has is None else "should not exist"
        else:
            fault = "has " + "; ".join(
                f"{column} {has[column]}, not {should[column]}"
                for column in has
                if has[column] != should[column]
            )
        yield f"{model.__name__} ({named}) {fault}."
