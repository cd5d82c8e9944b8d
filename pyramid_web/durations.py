"""How a length of time is written. `formatDuration` in time.js is the browser's twin."""

from collections.abc import Iterable
from itertools import pairwise

from django.utils.formats import get_format


def format_duration(ms: float, decimals: int = 0) -> str:
    """`1:05`, `1:05.3` or `1:02:05`. Truncates, as a stopwatch does."""
    seconds, thousandths = divmod(max(0, int(ms)), 1000)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    clock = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    if not decimals:
        return clock
    return f"{clock}{get_format('DECIMAL_SEPARATOR')}{f'{thousandths:03}'[:decimals]}"


def decimals_to_tell_apart(times_ms: Iterable[int | None]) -> int:
    """The fewest, from 1, with which no two neighbours that differ read the same."""
    times = [ms for ms in times_ms if ms is not None]
    unequal = [(first, second) for first, second in pairwise(times) if first != second]
    for decimals, unit in ((1, 100), (2, 10)):
        if all(first // unit != second // unit for first, second in unequal):
            return decimals
    return 3
