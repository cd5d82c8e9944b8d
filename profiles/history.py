"""A player's games, as a month of dailies and as a list."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet

from games import visibility
from games.boards.periods import Period
from games.models import Game
from leaderboards.storage import streaks
from players.models import Player


class Day(NamedTuple):
    date: date
    variant: str | None
    """Of a daily that the player tried in time."""
    is_cleared: bool


class ListedGame(NamedTuple):
    game: Game
    has_replay: bool


def days_of(player: Player, month: Period) -> list[Day]:
    """A day is cleared if it counts for the streak."""
    tried = player.games.filter(first_attempt=True, daily__date__range=(month.first, month.last))
    variants = dict(tried.order_by("-created_at").values_list("daily__date", "daily__variant"))
    cleared = set(streaks.cleared_dates(player))
    dates = (month.first + timedelta(days=index) for index in range(month.last.day))
    return [Day(day, variants.get(day), day in cleared) for day in dates]


def games_shown(player: Player, viewer: Player | None) -> QuerySet[Game]:
    """Newest first. Only their own player is shown the games that can be resumed."""
    shown = ~Q(status=Game.Status.ACTIVE)
    if viewer == player:
        shown |= Q(started_at__isnull=False) & ~Q(mode=Game.Mode.RACE)
    games = player.games.filter(shown).select_related("deal", "daily", "racer__race")
    return games.order_by("-created_at", "id")


def listed(game: Game, viewer: Player | None) -> ListedGame:
    return ListedGame(game, game.log_length > 0 and visibility.may_see_record(viewer, game))
