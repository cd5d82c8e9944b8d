"""The games played at dailies."""

from datetime import date
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from dailies.models import MODE, Daily
from games import attempts
from games.boards.periods import Period
from games.models import Game
from games.verdicts import UNEARNED, Reason, having
from players.models import Player

DATE = "deal__daily__date"
"""The path from an attempt to its day."""

CLEARS_ITS_DAY = Q(status=Game.Status.WON, announced=True) & ~having({*UNEARNED, Reason.PRACTICE})
"""For streaks and calendars. A retry does, and so does a clear that is held."""


class DayPlayed(NamedTuple):
    daily: Daily
    clear: Game | None
    """The clear with the best verdict."""


def start_daily(player: Player, daily: Daily) -> Game:
    """Resume the player's unfinished attempt, or begin the next. After its date, it is practice."""
    is_in_time = timezone.now() < daily.ends_at
    deadline = daily.closes_at if is_in_time else None
    return attempts.start_attempt(
        player, MODE, daily.pk, daily.deal, competes=is_in_time, deadline=deadline
    )


def all_attempts() -> QuerySet[Game]:
    """The `contest_id` of each is its daily's id."""
    return Game.objects.filter(mode=MODE)


def attempts_at(daily: Daily) -> QuerySet[Game]:
    return attempts.attempts_at(MODE, daily.pk)


def daily_played_for(game: Game) -> Daily | None:
    """The daily at which the game is an attempt, if it was begun in time."""
    return game.deal.daily if game.mode == MODE and game.competes else None


def days_played(games: QuerySet[Game], period: Period) -> dict[date, DayPlayed]:
    """The days of a period on which one player's attempts were begun in time."""
    in_period = games.filter(mode=MODE, **{f"{DATE}__range": (period.first, period.last)})
    in_time = in_period.exclude(having({Reason.PRACTICE})).select_related("deal__daily")
    days: dict[date, DayPlayed] = {}
    for game in sorted(
        in_time.annotate(is_clear=CLEARS_ITS_DAY).order_by("created_at"),
        key=lambda game: (not game.is_clear, not game.verdict.is_comparable),
    ):
        daily = game.deal.daily
        days.setdefault(daily.date, DayPlayed(daily, game if game.is_clear else None))
    return days
