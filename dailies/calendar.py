"""A month of dailies, as the archive and a profile both draw it."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import NamedTuple

from django.utils.dates import WEEKDAYS_ABBR

from dailies.attempts import DayPlayed
from dailies.models import Daily
from games.boards.periods import Period, today


class Day(NamedTuple):
    date: date
    daily: Daily | None
    """What it links to."""
    played: DayPlayed | None


def calendar_of(
    month: Period, played: Mapping[date, DayPlayed], others: Iterable[Daily] = ()
) -> dict[str, object]:
    """The context of `dailies/_calendar.html`. It links the days played, and these `others`."""
    linked = {daily.date: daily for daily in (*others, *(day.daily for day in played.values()))}
    dates = (month.first + timedelta(days=index) for index in range(month.last.day))
    return {
        "today": today(),
        "weekdays": WEEKDAYS_ABBR.values(),
        "blanks": range(month.first.weekday()),
        "calendar": [Day(day, linked.get(day), played.get(day)) for day in dates],
    }
