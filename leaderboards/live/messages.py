"""What a board's socket is sent. docs/leaderboards.md describes it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.utils.translation import get_language

from dailies.models import Daily
from games.boards.audience import Audience
from games.ranking import Order
from leaderboards.api import ClearRow, row_of
from leaderboards.boards.daily import OpenDailyBoard
from leaderboards.boards.in_memory import Ranking
from leaderboards.pages.parts import DailyParts
from leaderboards.storage.tallies import Attempts
from pyramid_web.sockets import Message

T = TypeVar("T")

_CHART_REDRAWN_AT = 0.02
"""A smaller change in a board's length does not show in its chart."""


@dataclass(frozen=True)
class View:
    """One order of one daily's clears."""

    daily_id: int
    attempts: Attempts
    order: Order
    accounts_only: bool


@dataclass
class Reading:
    """A view at one moment, and what has been worked out from it for everyone who watches."""

    daily: Daily
    phase: str
    ranking: Ranking
    tried: int
    read_at: float = field(default_factory=time.monotonic)
    _worked_out: dict[tuple[object, ...], Any] = field(default_factory=dict)

    def is_news_after(self, other: "Reading") -> bool:
        differs = self.ranking is not other.ranking or self.phase != other.phase
        return differs and self.read_at > other.read_at

    def once(self, key: tuple[object, ...], work_out: Callable[[], T]) -> T:
        key = (get_language(), *key)
        if key not in self._worked_out:
            self._worked_out[key] = work_out()
        known: T = self._worked_out[key]
        return known


@dataclass
class Watch:
    """What one socket looks at, and what it has been sent."""

    view: View
    audience: Audience
    page: int
    options: str
    wants_parts: bool
    tried: int
    """When it opened. Among followed players it is not counted again."""
    _sent: dict[str, str] = field(default_factory=dict)
    _charted: tuple[int, int | None] = (-1, None)

    def message(self, reading: Reading) -> Message:
        """It asks nothing of the database."""
        members = self.audience.members
        board = OpenDailyBoard(reading.daily, self.audience, self.view.order, self.view.attempts)
        board.whole = reading.ranking
        board.tried = reading.tried if members is None else max(self.tried, board.total)
        message = {
            "type": "board",
            "date": reading.daily.date.isoformat(),
            "phase": reading.phase,
            "total": board.total,
            "tried": board.tried,
        }
        if self.wants_parts:
            return message | {"is_on_board": bool(board.own), "parts": self._parts(reading, board)}
        rows = reading.once(
            ("rows", members, self.page),
            lambda: [row_of(place, ClearRow) for place in board.page(self.page)],
        )
        return message | {"rows": rows, "me": board.own and row_of(board.own, ClearRow)}

    def _parts(self, reading: Reading, board: OpenDailyBoard) -> dict[str, str]:
        """Those that differ from what the page has."""
        page, members, own = min(self.page, board.page_count()), self.audience.members, board.own
        parts = DailyParts.of(board, page, self.options)
        marked = own.entry.player_id if own and parts.shows_own else None
        now: dict[str, str] = {
            "figures": parts.figures()
            if own
            else reading.once(("figures", members), parts.figures),
            "around": parts.around(),
            "rows": reading.once(("table", members, page, marked), parts.rows),
            "foot": reading.once(("foot", members, page, self.options), parts.foot),
        }
        bucket = board.bucket_of(own.entry) if own else None
        total, old_bucket = self._charted
        if bucket != old_bucket or abs(board.total - total) > _CHART_REDRAWN_AT * total:
            now["chart"] = reading.once(("chart", members, bucket), parts.chart)
            self._charted = board.total, bucket
        changed = {name: html for name, html in now.items() if self._sent.get(name) != html}
        self._sent |= changed
        return changed
