"""What an axis measures, and where values and round ticks fall on it."""

import datetime as dt
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Self

from django.utils import dateformat
from django.utils.translation import gettext as _

from pyramid_web.durations import format_duration

_MOST_INTERVALS = 5
_CLOCK_STEPS_MS = tuple(
    1000 * seconds for seconds in (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)
)
_DAY_STEPS = (1, 2, 3, 7, 14, 30)


def _whole_number(value: float) -> str:
    return str(round(value))


def _day(ordinal: float) -> str:
    day = dt.date.fromordinal(round(ordinal))
    # Translators: a day and a short month, in the format of Django's `date` filter.
    return dateformat.format(day, _("j M"))


@dataclass(frozen=True)
class Axis:
    """Whole numbers, unless made by `duration` or `dates`. It always reaches `low` and `high`."""

    title: str
    low: float | None = None
    high: float | None = None
    label: Callable[[float], str] = _whole_number
    steps: Sequence[int] = (1,)

    @classmethod
    def duration(cls, title: str, low: float | None = 0, high: float | None = None) -> Self:
        """For values in milliseconds."""
        return cls(title, low, high, format_duration, _CLOCK_STEPS_MS)

    @classmethod
    def dates(cls, title: str = "") -> Self:
        """For values from `date.toordinal()`."""
        return cls(title, label=_day, steps=_DAY_STEPS)

    def scale(self, values: Iterable[float], *, round_ends: bool = False) -> "Scale":
        held = [*values, *(end for end in (self.low, self.high) if end is not None)] or [1]
        low, high = min(held), max(held)
        step = next(step for step in self._steps() if high - low <= step * _MOST_INTERVALS)
        if round_ends and low != self.low:
            low = math.floor(low / step) * step
        if round_ends and high != self.high:
            high = math.ceil(high / step) * step
        if low == high:
            low, high = (low if low == self.low else low - step), high + step
        ticks: list[float] = [*range(math.ceil(low / step) * step, math.floor(high) + 1, step)]
        if round_ends and ticks and high - ticks[-1] >= step / 2:
            ticks.append(high)
        return Scale(self, low, high, ticks)

    def _steps(self) -> Iterator[int]:
        multiples = (factor * 10**power for power in count() for factor in (2, 5, 10))
        return chain(self.steps, (self.steps[-1] * multiple for multiple in multiples))


@dataclass(frozen=True)
class Scale:
    axis: Axis
    low: float
    high: float
    ticks: Sequence[float]

    def across(self, value: float) -> str:
        """The percentage of the plot's width at which `value` lies."""
        return f"{100 * (value - self.low) / (self.high - self.low):.2f}"

    def down(self, value: float) -> str:
        """The percentage of the plot's height, from its top."""
        return f"{100 * (self.high - value) / (self.high - self.low):.2f}"

    def labelled_ticks(self, position: Callable[[float], str]) -> list[tuple[str, str]]:
        return [(position(tick), self.axis.label(tick)) for tick in self.ticks]
