"""The boards of one daily."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from dailies.models import Daily
from games.boards.audience import Audience
from games.boards.board import Place
from games.boards.scoring import BY_CLEAR
from games.ranking import Order
from leaderboards.boards.audiences import site_audience
from leaderboards.boards.long_board import LongBoard
from leaderboards.models import Result
from leaderboards.storage.tallies import Attempts, daily_tally, read_tally, tried_tally
from players.models import Player


class DailyBoard(LongBoard):
    def __init__(
        self,
        daily: Daily,
        audience: Audience,
        order: Order = Order.TIME,
        attempts: Attempts = Attempts.FIRST,
    ) -> None:
        super().__init__(audience)
        self.daily = daily
        self.order = order
        self.attempts = attempts
        self.scoring = BY_CLEAR[order]
        self.tally = daily_tally(daily.pk, attempts, order)

    def results(self) -> QuerySet[Result]:
        return Result.objects.filter(daily=self.daily, **{self.attempts.flag(self.order): True})

    @cached_property
    def tried(self) -> int:
        """How many began it in time to be ranked."""
        if self.audience.members is None:
            return sum(count for _, count in read_tally(tried_tally(self.daily.pk), self.audience))
        return self.audience.narrow(Result.objects.filter(daily=self.daily, is_first=True)).count()

    @property
    def cleared_percent(self) -> int | None:
        return round(100 * self.total / max(self.tried, self.total)) if self.tried else None


@dataclass(frozen=True)
class Leaders:
    top: list[Place]
    total: int
    own: Place | None


def leaders(daily: Daily, viewer: Player | None, top: int) -> Leaders:
    """The head of the board of first attempts by time, and the viewer's place on it."""
    board = DailyBoard(daily, site_audience(viewer))
    return Leaders(board.page(1, top), board.total, board.own)
