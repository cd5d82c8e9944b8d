"""Streaks: consecutive dates on which a player cleared any daily, unassisted, before its close."""

from collections.abc import Collection
from datetime import date, timedelta
from itertools import count
from typing import NamedTuple

from django.db.models import QuerySet

from dailies.attempts import CLEARS_ITS_DAY, DATE, all_attempts
from dailies.models import oldest_open_date
from games.models import Game
from leaderboards.models import Streak
from players.models import Player
from pyramid_web.prepared import prepared

_DAY = timedelta(days=1)
_CLEAR = ("player", "player__is_guest", DATE)


class Run(NamedTuple):
    current: int = 0
    best: int = 0
    last_date: date | None = None


@prepared
def _stored(player_id: int) -> QuerySet[Streak]:
    return Streak.objects.filter(player=player_id)


def streak_of(player: Player | None) -> Run:
    streak = next(iter(_stored(player.pk)), None) if player else None
    if streak is None:
        return Run()
    current = streak.length if streak.last_date >= oldest_living_date() else 0
    return Run(current, streak.best, streak.last_date)


def oldest_living_date() -> date:
    """A streak lives until the day after its last clear has closed."""
    return oldest_open_date() - _DAY


def length_on(player_id: int, day: date) -> int:
    """The streak as it stood that day, which lives on from the day before until it is cleared."""
    streak = next(iter(_stored(player_id)), None)
    if streak is None or streak.last_date <= day:
        return streak.length if streak and streak.last_date >= day - _DAY else 0
    clears = all_attempts().filter(CLEARS_ITS_DAY, player=player_id, **{f"{DATE}__lte": day})
    days = set(clears.values_list(DATE, flat=True))
    last = day if day in days else day - _DAY
    return next(length for length in count() if last - length * _DAY not in days)


def derive(games: QuerySet[Game]) -> list[Streak]:
    """The streaks of the players of these attempts, which must be all that they have."""
    streaks: dict[int, Streak] = {}
    clears = games.filter(CLEARS_ITS_DAY, player__is_active=True).order_by(DATE)
    for player_id, is_guest, day in clears.values_list(*_CLEAR):
        if player_id not in streaks:
            streaks[player_id] = _empty(player_id, is_guest)
        _add_day(streaks[player_id], day)
    return list(streaks.values())


def refresh(player_ids: Collection[int]) -> None:
    """From their whole history. Hold the lock on their rows."""
    Streak.objects.filter(player__in=player_ids).delete()
    Streak.objects.bulk_create(derive(all_attempts().filter(player__in=player_ids)))


def extend(wins: Collection[Game]) -> None:
    """Add new wins, at a cost that no history adds to. Hold the lock on their players' rows."""
    counted = Game.objects.filter(CLEARS_ITS_DAY, pk__in=[game.pk for game in wins])
    clears = list(counted.filter(player__is_active=True).values_list(*_CLEAR).order_by(DATE))
    stored = Streak.objects.filter(player__in={player_id for player_id, _, _ in clears})
    streaks = {streak.player_id: streak for streak in stored}
    late = set()
    for player_id, is_guest, day in clears:
        streak = streaks.setdefault(player_id, _empty(player_id, is_guest))
        if day < streak.last_date:  # Yesterday's, finished after today's: it may join two runs.
            late.add(player_id)
        else:
            _add_day(streak, day)
    stored.delete()
    Streak.objects.bulk_create(streaks.values())
    if late:
        refresh(late)


def _empty(player_id: int, is_guest: bool) -> Streak:
    return Streak(
        player_id=player_id, is_account=not is_guest, last_date=date.min, length=0, best=0
    )


def _add_day(streak: Streak, day: date) -> None:
    if day > streak.last_date:
        streak.length = streak.length + 1 if day - _DAY == streak.last_date else 1
        streak.last_date, streak.best = day, max(streak.best, streak.length)
