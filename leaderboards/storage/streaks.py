"""Streaks: consecutive dates on which a player cleared any daily, unassisted, before its close."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from games.models import DAILY_OVERTIME, Game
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
    return (timezone.now() - DAILY_OVERTIME).date() - _DAY


def cleared_dates(player: Player) -> list[date]:
    return sorted(set(_counting(player.games.all()).values_list("daily__date", flat=True)))


def derive(games: QuerySet[Game]) -> Iterator[Streak]:
    """The streaks of the players of these games, which must be all that they have."""
    dates = defaultdict(set)
    clears = _counting(games).filter(player__is_active=True)
    for player_id, is_guest, day in clears.values_list("player", "player__is_guest", "daily__date"):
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
    Streak.objects.bulk_create(derive(Game.objects.filter(player=player_id)))


def _counting(games: QuerySet[Game]) -> QuerySet[Game]:
    clears = games.filter(daily__isnull=False, status=Game.Status.WON, announced=True)
    in_time = clears.exclude(standing=Game.Standing.PRACTICE)
    return in_time.filter(assisted=False).exclude(ruling=Game.Ruling.STRUCK)
