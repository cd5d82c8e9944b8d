"""The boards that reach across deals: points, streaks and race ratings."""

from enum import StrEnum

from django.db.models import Value

from games.boards.audience import Scope
from games.boards.periods import Period
from leaderboards.boards.long_board import Ladder
from leaderboards.boards.measures import BY_POINTS, ByMost
from leaderboards.models import Streak, Total
from leaderboards.ratings import queries as ratings
from leaderboards.storage import points, streaks
from leaderboards.storage.tallies import points_tally
from pyramid_engine.variants import Variant


class StreakOrder(StrEnum):
    CURRENT = "current"
    BEST = "best"


def points_board(period: Period, scope: Scope) -> Ladder:
    points.score_short_boards()
    return Ladder(
        Total.objects.filter(period=period.key), BY_POINTS, scope, points_tally(period.key)
    )


def streak_board(order: StreakOrder, scope: Scope) -> Ladder:
    if order is StreakOrder.BEST:
        return Ladder(Streak.objects.all(), ByMost("best"), scope)
    living = Streak.objects.filter(last_date__gte=streaks.oldest_living_date())
    return Ladder(living, ByMost("length"), scope)


def rating_board(variant: Variant, scope: Scope) -> Ladder:
    only_accounts_are_rated = ratings.board(variant.key).alias(is_account=Value(True))
    return Ladder(only_accounts_are_rated, BY_POINTS, scope)
