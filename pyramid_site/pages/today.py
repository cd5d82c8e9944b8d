"""What the home page says of today's dailies. It only reads: it never waits for a deal."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from dailies import schedule
from dailies.attempts import all_attempts
from dailies.models import OVERTIME, Daily, midnight_after
from games.models import Game
from games.ranking import Order
from leaderboards.boards.daily import Leaders, leaders
from players.models import Player
from pyramid_engine.variants import Variant

_LEADERS_SHOWN = 5
_LATE_START = timedelta(hours=1)
_WHILE_DEALING = timedelta(seconds=4)


@dataclass(frozen=True)
class DailyCard:
    variant: Variant
    daily: Daily | None
    """None while it is still being dealt."""
    attempts: list[Game]
    board: Leaders | None

    @property
    def unfinished(self) -> Game | None:
        return next((game for game in self.attempts if not game.is_over), None)

    @property
    def own_place_below(self) -> bool:
        """Whether the viewer is on the board, but not among the leaders shown."""
        board = self.board
        return bool(board and board.own and not any(place.is_own for place in board.top))

    @property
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
    dealt = {daily.variant: daily for daily in schedule.published().filter(date=now.date())}
    open_attempts = _open_attempts(player, now) if player else []

    def card(variant: Variant) -> DailyCard:
        daily = dealt.get(variant.key)
        attempts = [game for game in open_attempts if game.deal.daily == daily]
        board = leaders(daily, player, _LEADERS_SHOWN) if daily else None
        return DailyCard(variant, daily, attempts, board)

    overtime = [
        game for game in open_attempts if not game.is_over and game.deal.daily not in dealt.values()
    ]
    return Today(now, [card(variant) for variant in schedule.daily_variants()], overtime)


def _open_attempts(player: Player, now: datetime) -> list[Game]:
    """The player's attempts at the dailies that have not closed."""
    oldest_open = (now - OVERTIME).date()
    attempts = all_attempts().filter(
        player=player,
        created_at__gte=midnight_after(oldest_open - timedelta(days=1)),
        deadline__gt=now,
    )
    return list(attempts.select_related("deal__daily").order_by("created_at"))
