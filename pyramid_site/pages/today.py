"""What the home page says of today's dailies. It only reads: it never waits for a deal."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property

from django.db.models import QuerySet
from django.utils import timezone

from dailies import schedule
from dailies.attempts import all_attempts
from dailies.models import OVERTIME, Daily, midnight_after, oldest_open_date
from games.models import Game
from games.ranking import Order
from leaderboards.boards.audiences import site_audience
from leaderboards.boards.daily import DailyBoard, board_of
from leaderboards.pages import tables
from players.models import Player
from pyramid_engine.variants import Variant
from pyramid_web.prepared import prepared
from pyramid_web.words import variant_name

_LEADERS_SHOWN = 5
_LATE_START = timedelta(hours=1)
_WHILE_DEALING = timedelta(seconds=4)


@dataclass(frozen=True)
class DailyCard:
    variant: Variant
    daily: Daily | None
    """None while it is still being dealt."""
    attempts: list[Game]
    board: DailyBoard | None

    @cached_property
    def unfinished(self) -> Game | None:
        return next((game for game in self.attempts if not game.is_over), None)

    @property
    def stage(self) -> str:
        return "cleared" if self.clear else "tried" if self.attempts else "new"

    def leaders(self) -> str:
        """The head of the board, and the viewer's row wherever it is."""
        assert self.board is not None, "Only a card with results shows any."
        places = self.board.page(1, _LEADERS_SHOWN)
        if self.board.own and self.board.own not in places:
            places.append(self.board.own)
        columns = tables.clear_columns(Order.TIME)
        return tables.table(places, columns, variant_name(self.variant), anchor=False)

    @cached_property
    def clear(self) -> Game | None:
        """The win to show: the first attempt, else the fastest, and an earned one before all."""
        wins = [game for game in self.attempts if game.status == Game.Status.WON]
        return min(
            wins,
            key=lambda game: (
                not game.verdict.is_earned,
                not game.first_attempt,
                Order.TIME.score(game),
            ),
            default=None,
        )


@dataclass(frozen=True)
class Today:
    now: datetime
    cards: list[DailyCard]
    overtime: list[Game]
    """Yesterday's attempts that can still be finished."""

    @property
    def second(self) -> int:
        """Pages made within one second show the same countdowns."""
        return int(self.now.timestamp())

    @cached_property
    def ends_at(self) -> datetime:
        return midnight_after(self.now.date())

    @property
    def closes_at(self) -> datetime:
        return self.ends_at + OVERTIME

    @property
    def is_late(self) -> bool:
        return self.now >= self.ends_at - _LATE_START

    @property
    def stale_at(self) -> datetime:
        """When an open page next has something new to say."""
        moments = [self.ends_at - _LATE_START, self.ends_at]
        moments += [game.deadline for game in self.overtime if game.deadline]
        if any(card.daily is None for card in self.cards):
            moments.append(self.now + _WHILE_DEALING)
        return min(moment for moment in moments if moment > self.now)


def today_for(player: Player | None) -> Today:
    now = timezone.now()
    dealt = {daily.variant: daily for daily in _dailies_of(now.date())}
    since = midnight_after(oldest_open_date() - timedelta(days=1))
    open_attempts = _open_attempts(player.pk, since, now) if player else []

    def card(variant: Variant) -> DailyCard:
        daily = dealt.get(variant.key)
        attempts = [game for game in open_attempts if daily and game.contest_id == daily.pk]
        board = board_of(daily, site_audience(player)) if daily else None
        return DailyCard(variant, daily, attempts, board)

    today_ids = {daily.pk for daily in dealt.values()}
    overtime = [
        game for game in open_attempts if not game.is_over and game.contest_id not in today_ids
    ]
    return Today(now, [card(variant) for variant in schedule.daily_variants()], overtime)


@prepared
def _dailies_of(day: date) -> QuerySet[Daily]:
    return Daily.objects.filter(date=day).select_related("deal", "state")


@prepared
def _open_attempts(player_id: int, since: datetime, now: datetime) -> QuerySet[Game]:
    """The player's attempts at the dailies that have not closed."""
    attempts = all_attempts().filter(player=player_id, created_at__gte=since, deadline__gt=now)
    return attempts.order_by("created_at")
