"""The boards that reach across deals: points, streaks and race ratings."""

from enum import StrEnum
from typing import Any

from django.db.models import QuerySet, Value

from games.boards.audience import Audience
from games.boards.periods import Period
from games.boards.scoring import BY_POINTS, ByMost
from leaderboards.boards.long_board import LongBoard
from leaderboards.models import Streak, Total
from leaderboards.ratings import queries as ratings
from leaderboards.storage import points, streaks
from leaderboards.storage.tallies import points_tally
from pyramid_engine.variants import Variant


class PointsBoard(LongBoard):
    scoring = BY_POINTS

    def __init__(self, period: Period, audience: Audience) -> None:
        super().__init__(audience, period)
        self.tally = points_tally(period.key)
        points.score_short_boards()

    def results(self) -> QuerySet[Total]:
        return Total.objects.filter(period=self.period.key)


class StreakOrder(StrEnum):
    CURRENT = "current"
    BEST = "best"


class StreakBoard(LongBoard):
    def __init__(self, order: StreakOrder, audience: Audience) -> None:
        super().__init__(audience)
        self.order = order
        self.scoring = ByMost("best" if order is StreakOrder.BEST else "length")

    def results(self) -> QuerySet[Streak]:
        if self.order is StreakOrder.BEST:
            return Streak.objects.all()
        return Streak.objects.filter(last_date__gte=streaks.oldest_living_date())


class RatingBoard(LongBoard):
    scoring = BY_POINTS

    def __init__(self, variant: Variant, audience: Audience) -> None:
        super().__init__(audience)
        self.variant = variant

    def results(self) -> QuerySet[Any]:
        """Only accounts are rated."""
        return ratings.board(self.variant.key).alias(is_account=Value(True))
