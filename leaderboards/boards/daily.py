"""The boards of one daily: in memory while it is open, and read by its tallies afterwards."""

from collections.abc import Iterable
from functools import cached_property

from django.db.models import QuerySet

from dailies.models import Daily
from games.boards.audience import Audience
from games.boards.board import Place
from games.boards.scoring import BY_CLEAR
from games.ranking import Order, ranked
from leaderboards.boards.in_memory import Clear, Ranking, ranking_of
from leaderboards.boards.long_board import LongBoard
from leaderboards.boards.paged_board import NEIGHBOURS, PagedBoard
from leaderboards.models import Result
from leaderboards.storage.tallies import Attempts, daily_tally, read_tally, tried_tally
from pyramid_web.api import PAGE_SIZE


class DailyBoard(PagedBoard):
    def __init__(self, daily: Daily, audience: Audience, order: Order, attempts: Attempts) -> None:
        super().__init__(audience)
        self.daily = daily
        self.order = order
        self.attempts = attempts
        self.scoring = BY_CLEAR[order]

    @cached_property
    def tried(self) -> int:
        """How many began it in time to be ranked."""
        if self.audience.members is None:
            return sum(count for _, count in read_tally(tried_tally(self.daily.pk), self.audience))
        return self.audience.narrow(Result.objects.filter(daily=self.daily, is_first=True)).count()

    @property
    def cleared_percent(self) -> int:
        return round(100 * self.total / max(self.tried, self.total, 1))


class ClosedDailyBoard(DailyBoard, LongBoard):
    def __init__(self, daily: Daily, audience: Audience, order: Order, attempts: Attempts) -> None:
        super().__init__(daily, audience, order, attempts)
        self.tally = daily_tally(daily.pk, attempts, order)

    def results(self) -> QuerySet[Result]:
        return Result.objects.filter(daily=self.daily, **{self.attempts.flag(self.order): True})


class OpenDailyBoard(DailyBoard):
    @cached_property
    def whole(self) -> Ranking:
        """Before it is narrowed to any members."""
        accounts_only = self.audience.accounts_only
        return ranking_of(self.daily, self.attempts, self.order, accounts_only=accounts_only)

    @cached_property
    def ranking(self) -> Ranking:
        members = self.audience.members
        return self.whole if members is None else self.whole.among(members)

    def results(self) -> Iterable[Clear]:
        return self.ranking.clears

    @property
    def buckets(self) -> list[tuple[int, int]]:
        return self.ranking.buckets

    @cached_property
    def total(self) -> int:
        return len(self.ranking.clears)

    @cached_property
    def own(self) -> Place | None:
        viewer = self.audience.viewer
        clear = self.ranking.by_player.get(viewer.pk) if viewer else None
        return Place(self.ranking.rank_of(clear), clear, is_own=True) if clear else None

    def count_above(self, own: Place) -> int:
        return self.ranking.index_of(own.entry)

    def page(self, number: int, size: int = PAGE_SIZE) -> list[Place]:
        return self._between((number - 1) * size, number * size)

    def around_own(self) -> list[Place]:
        if self.own is None:
            return []
        index = self.count_above(self.own)
        return self._between(max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1)

    def _between(self, start: int, end: int) -> list[Place]:
        clears = self.ranking.clears[start:end]
        first_rank = self.ranking.rank_of(clears[0]) if clears else 1
        return [
            Place(rank, clear, self.audience.is_viewer(clear.player_id))
            for rank, clear in ranked(
                clears, self.order.score, skipped=start, first_rank=first_rank
            )
        ]


def board_of(
    daily: Daily, audience: Audience, order: Order = Order.TIME, attempts: Attempts = Attempts.FIRST
) -> DailyBoard:
    kind = ClosedDailyBoard if daily.deal.is_public else OpenDailyBoard
    return kind(daily, audience, order, attempts)
