"""The boards of one daily."""

from dataclasses import dataclass
from functools import cached_property

from games.boards.audience import Among, Scope
from games.models import Daily
from games.ranking import Order
from leaderboards.boards.long_board import Ladder, Place, read_tally
from leaderboards.boards.measures import BY_CLEAR
from leaderboards.models import Result
from leaderboards.storage.tallies import Attempts, daily_tally, tried_tally
from players.models import Player


class DailyBoard(Ladder):
    def __init__(
        self,
        daily: Daily,
        scope: Scope,
        order: Order = Order.TIME,
        attempts: Attempts = Attempts.FIRST,
    ) -> None:
        results = Result.objects.filter(daily=daily, **{attempts.flag(order): True})
        super().__init__(results, BY_CLEAR[order], scope, daily_tally(daily.pk, attempts, order))
        self.daily = daily
        self.order = order
        self.attempts = attempts

    @cached_property
    def tried(self) -> int:
        """How many began it in time to be ranked."""
        if self.scope.among is Among.FOLLOWING:
            return self.scope.narrow(Result.objects.filter(daily=self.daily, is_first=True)).count()
        return sum(count for _, count in read_tally(tried_tally(self.daily.pk), self.scope))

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
    board = DailyBoard(daily, Scope(viewer))
    return Leaders(board.page(1, top), board.total, board.own)
