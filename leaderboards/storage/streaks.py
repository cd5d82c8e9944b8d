"""Streaks: consecutive dates on which a player cleared any daily, unassisted, before its close."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import count
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from dailies.attempts import CLEARS_ITS_DAY, DATE, all_attempts
from dailies.models import OVERTIME
from games.models import Game
from leaderboards.models import Streak
from players.models import Player

_DAY = timedelta(days=1)


class Run(NamedTuple):
    current: int = 0
    best: int = 0
    last_date: date | None = None


def streak_of(player: Player | None) -> Run:
    streak = Streak.objects.filter(player=player).first() if player else None
    if streak is None:
        return Run()
    current = streak.length if streak.last_date >= oldest_living_date() else 0
    return Run(current, streak.best, streak.last_date)


def oldest_living_date() -> date:
    """A streak lives until the day after its last clear has closed."""
    return (timezone.now() - OVERTIME).date() - _DAY


def length_on(player_id: int, day: date) -> int:
    """The streak as it stood that day, which lives on from the day before until it is cleared."""
    clears = all_attempts().filter(CLEARS_ITS_DAY, player=player_id, **{f"{DATE}__lte": day})
    days = set(clears.values_list(DATE, flat=True))
    last = day if day in days else day - _DAY
    return next(length for length in count() if last - length * _DAY not in days)


def derive(games: QuerySet[Game]) -> Iterator[Streak]:
    """The streaks of the players of these attempts, which must be all that they have."""
    dates = defaultdict(set)
    clears = games.filter(CLEARS_ITS_DAY, player__is_active=True)
    for player_id, is_guest, day in clears.values_list("player", "player__is_guest", DATE):
        dates[player_id, is_guest].add(day)
    for (player_id, is_guest), days in dates.items():
        length = best = 0
        for day in sorted(days):
            length = length + 1 if day - _DAY in days else 1
            best = max(best, length)
        yield Streak(
            player_id=player_id,
            is_account=not is_guest,
            last_date=max(days),
            length=length,
            best=best,
        )


def refresh(player_id: int) -> None:
    """Hold the lock."""
    Streak.objects.filter(player=player_id).delete()
    Streak.objects.bulk_create(derive(all_attempts().filter(player=player_id)))
