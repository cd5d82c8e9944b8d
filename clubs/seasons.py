"""A club's periods: dates, and the weeks and months that add them up."""

import re
from datetime import date, datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import Club
from dailies import schedule
from dailies.models import OVERTIME, midnight_after
from games.boards.periods import Period, Span, today
from pyramid_engine.errors import quoted
from pyramid_web.refusals import NotFoundError, RefusalError

DATES_THAT_COUNT = {Span.WEEK: 5, Span.MONTH: 20}


def close_of(day: date) -> datetime:
    return midnight_after(day) + OVERTIME


def open_date_at(moment: datetime) -> date:
    """The oldest date that had not closed by then."""
    return (moment - OVERTIME).date()


def first_date_of(club: Club) -> date:
    return open_date_at(club.created_at)


def is_closed(day: date) -> bool:
    return close_of(day) <= timezone.now()


def seasons_holding(day: date) -> list[Period]:
    return [Period.holding(span, day) for span in DATES_THAT_COUNT]


def settled_with(day: date) -> date:
    """A date's own table is final once its week or its month has closed: with this date."""
    return min(season.last for season in seasons_holding(day))


def dates_of(season: Period) -> list[date]:
    return [season.first + timedelta(n) for n in range((season.last - season.first).days + 1)]


def closed_seasons(club: Club, span: Span) -> list[Period]:
    """All since the club was made, the latest first."""
    seasons, day = [], today()
    while day >= first_date_of(club):
        season = Period.holding(span, day)
        if is_closed(season.last):
            seasons.append(season)
        day = season.first - timedelta(days=1)
    return seasons


def parse_period(text: str) -> date | Period:
    if text == "today" or re.fullmatch(r"[2-9][0-9]{3}-[0-9]{2}-[0-9]{2}", text):
        day = schedule.parse_date(text)
        if day > today():
            raise NotFoundError("future_period", _("That period has not begun."))
        return day
    if text in DATES_THAT_COUNT or re.fullmatch(r"[0-9]{4}-W?[0-9]{2}", text):
        try:
            return Period.parse(text)
        except RefusalError as refusal:
            if refusal.code != "bad_period":  # Its advice names periods that no club has.
                raise
    message = _(
        "%(text)s is not a period: write 2026-01-31, 2026-W05, 2026-01, today, week or month."
    )
    raise RefusalError("bad_period", message % {"text": quoted(text)})
