"""The histogram of a daily's board."""

from collections import Counter
from functools import lru_cache
from itertools import accumulate

from django.utils.translation import get_language, gettext

from games.boards.scoring import BY_CLEAR
from games.ranking import Order
from leaderboards.boards.daily import DailyBoard
from pyramid_web.charts import Bar, histogram
from pyramid_web.durations import format_duration

_MOST_BARS = 14
_FEWEST_BARS = 5
_SHARE_BEFORE_TAIL = 0.95
_WIDTHS = {
    Order.TIME: [seconds * 1000 for seconds in (5, 10, 15, 30, 60, 120, 300, 600)],
    Order.MOVES: [1, 2, 5, 10, 20, 50],
}


def spread_chart(board: DailyBoard) -> str:
    if board.total < 2:
        return ""
    bars, marked = bars_of(board)
    return _drawn(board.order, tuple(bars), marked, get_language())


@lru_cache(maxsize=256)
def _drawn(order: Order, bars: tuple[Bar, ...], marked: int | None, _language: str) -> str:
    title = gettext("Times") if order is Order.TIME else gettext("Move counts")
    return histogram(title, bars, marked=marked, y_title=gettext("Players"))


def bars_of(board: DailyBoard) -> tuple[list[Bar], int | None]:
    """The bars, and which is the viewer's. The slowest few share the last, or they would
    squeeze everyone else into the first."""
    starts = [bucket for bucket, _ in board.buckets]
    reached = zip(starts, accumulate(count for _, count in board.buckets), strict=True)
    end = next(start for start, so_far in reached if so_far >= _SHARE_BEFORE_TAIL * board.total)
    width = next(w for w in _WIDTHS[board.order] if end // w - starts[0] // w < _MOST_BARS - 1)
    first = starts[0] // width
    last = max(min(starts[-1] // width, end // width + 1), first + _FEWEST_BARS - 1)

    def slot_of(bucket: int) -> int:
        return min(bucket // width, last)

    heights: Counter[int] = Counter()
    for bucket, count in board.buckets:
        heights[slot_of(bucket)] += count
    has_tail = starts[-1] // width > last or starts[-1] == BY_CLEAR[board.order].last_bucket
    bars = [
        _bar(
            board.order,
            slot * width,
            width,
            heights[slot],
            has_tail and slot == slot_of(starts[-1]),
        )
        for slot in range(first, last + 1)
    ]
    return bars, None if board.own is None else slot_of(board.bucket_of(board.own.entry)) - first


def _bar(order: Order, start: int, width: int, height: int, is_open_ended: bool) -> Bar:
    write = format_duration if order is Order.TIME else str
    low, high = write(start), write(start + width - 1)
    if is_open_ended:
        return Bar(f"{low}+", height, gettext("%(least)s or more") % {"least": low})
    span = gettext("%(first)s to %(last)s") % {"first": low, "last": high}
    return Bar(low, height, low if low == high else span)
