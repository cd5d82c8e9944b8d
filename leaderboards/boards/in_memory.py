"""The clears of the dailies that are open, which each process keeps in order.

A reader asks the database only for what has changed, so a page costs the same however long the
board is, and is never behind it.
"""

import threading
from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple, Self
from uuid import UUID

from dailies.models import Daily, oldest_open_date
from games.boards.scoring import BY_CLEAR
from games.ranking import Order, Score
from leaderboards.models import DailyState, Result
from leaderboards.storage.tallies import Attempts
from players.models import Player


class Clear(NamedTuple):
    time_ms: int
    move_count: int
    game_id: str
    player_id: int
    name: str
    is_account: bool
    is_bot: bool

    @property
    def player(self) -> Player:
        """As much of them as a board shows."""
        return Player(
            pk=self.player_id, name=self.name, is_guest=not self.is_account, is_bot=self.is_bot
        )


_FIELDS = "time_ms move_count game player player__name is_account player__is_bot".split()


@dataclass(frozen=True)
class Ranking:
    """It never changes, so any thread may read it."""

    order: Order
    clears: list[Clear]
    by_player: dict[int, Clear]
    counts: Counter[int]
    """By bucket."""

    @classmethod
    def of(cls, order: Order, clears: Iterable[Clear]) -> Self:
        by_player = {clear.player_id: clear for clear in clears}
        in_order = sorted(by_player.values(), key=lambda clear: _position(order, clear))
        return cls(order, in_order, by_player, Counter(_bucket(order, each) for each in in_order))

    @cached_property
    def buckets(self) -> list[tuple[int, int]]:
        return sorted((+self.counts).items())

    def index_of(self, clear: Clear) -> int:
        return bisect_left(self.clears, self._position(clear), key=self._position)

    def rank_of(self, clear: Clear) -> int:
        return 1 + bisect_left(self.clears, self.order.score(clear), key=self.order.score)

    def among(self, player_ids: Collection[int]) -> Self:
        return self.of(
            self.order, (self.by_player[pk] for pk in player_ids if pk in self.by_player)
        )

    def replacing(self, player_ids: Collection[int], clears: Iterable[Clear]) -> Self:
        """With these clears in place of whatever these players had."""
        new = type(self)(self.order, list(self.clears), dict(self.by_player), Counter(self.counts))
        for player_id in player_ids:
            if clear := new.by_player.pop(player_id, None):
                del new.clears[new.index_of(clear)]
                new.counts[_bucket(self.order, clear)] -= 1
        for clear in clears:
            insort(new.clears, clear, key=self._position)
            new.by_player[clear.player_id] = clear
            new.counts[_bucket(self.order, clear)] += 1
        return new

    def _position(self, clear: Clear) -> Score:
        return _position(self.order, clear)


class _Kept(NamedTuple):
    date: date
    edition: UUID
    version: int
    ranking: Ranking


_kept: dict[tuple[int, Attempts, Order, bool], _Kept] = {}
_reading = threading.Lock()


def ranking_of(daily: Daily, attempts: Attempts, order: Order, *, accounts_only: bool) -> Ranking:
    """As of when `daily.state` was read. It is the same object for as long as nothing changes."""
    try:
        state = daily.state
    except DailyState.DoesNotExist:
        return _EMPTY[order]
    key, flag = (daily.pk, attempts, order, accounts_only), attempts.flag(order)
    if (kept := _kept.get(key)) and kept.edition == state.edition and kept.version >= state.changes:
        return kept.ranking
    with _reading:
        kept, results = _kept.get(key), Result.objects.filter(daily=daily)
        if kept is None or kept.edition != state.edition:
            rows = list(results.filter(**{flag: True}).values_list(flag, *_FIELDS))
            ranking = Ranking.of(order, _clears(rows, accounts_only))
            _forget_closed_dailies(but=daily.pk)
        elif kept.version < state.changes:
            rows = list(results.filter(version__gt=kept.version).values_list(flag, *_FIELDS))
            changed = {Clear(*row[1:]).player_id for row in rows}
            ranking = kept.ranking.replacing(changed, _clears(rows, accounts_only))
        else:
            return kept.ranking
        _kept[key] = _Kept(daily.date, state.edition, state.changes, ranking)
        return ranking


def _clears(rows: list[Any], accounts_only: bool) -> Iterable[Clear]:
    clears = (Clear(*fields) for is_on_board, *fields in rows if is_on_board)
    return (clear for clear in clears if clear.is_account or not accounts_only)


def _forget_closed_dailies(*, but: int) -> None:
    for key, kept in list(_kept.items()):
        if kept.date < oldest_open_date() and key[0] != but:
            del _kept[key]


def _position(order: Order, clear: Clear) -> Score:
    return (*order.score(clear), clear.player_id)


def _bucket(order: Order, clear: Clear) -> int:
    return BY_CLEAR[order].bucket(order.score(clear)[0])


_EMPTY = {order: Ranking.of(order, []) for order in Order}
