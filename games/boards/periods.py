"""The stretches of time that a board can cover. Weeks are ISO weeks, from Monday."""

import calendar
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import Self

from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from pyramid_engine.errors import quoted
from pyramid_web.refusals import NotFoundError, RefusalError


def today() -> date:
    """The site's dates are UTC's."""
    return timezone.now().date()


class Span(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


@dataclass(frozen=True)
class Period:
    span: Span
    first: date
    last: date

    @classmethod
    def holding(cls, span: Span, day: date) -> Self:
        if span is Span.WEEK:
            monday = day - timedelta(days=day.weekday())
            return cls(span, monday, monday + timedelta(days=6))
        if span is Span.MONTH:
            length = calendar.monthrange(day.year, day.month)[1]
            return cls(span, day.replace(day=1), day.replace(day=length))
        return cls(span, date.min, date.max)

    @classmethod
    def parse(cls, text: str) -> Self:
        """`week`, `month` and `all` are the current ones; `2026-W05` and `2026-01` name others."""
        if text in list(Span):
            return cls.holding(Span(text), today())
        span, day = _first_day(text)
        if day > today():
            raise NotFoundError("future_period", _("That period has not begun."))
        return cls.holding(span, day)

    @classmethod
    def parse_month(cls, text: str) -> Self:
        month = cls.parse(text)
        if month.span is not Span.MONTH:
            message = _("%(text)s is not a month: write 2026-01.") % {"text": quoted(text)}
            raise RefusalError("bad_period", message)
        return month

    @property
    def key(self) -> str:
        if self.span is Span.WEEK:
            year, week, _weekday = self.first.isocalendar()
            return f"{year}-W{week:02}"
        return f"{self.first:%Y-%m}" if self.span is Span.MONTH else "all"

    @property
    def label(self) -> str:
        if self.span is Span.WEEK:
            return _("%(first)s to %(last)s") % {
                "first": formats.date_format(self.first, pgettext("a week's first day", "j M")),
                "last": formats.date_format(self.last, pgettext("a week's last day", "j M Y")),
            }
        if self.span is Span.MONTH:
            return formats.date_format(self.first, "YEAR_MONTH_FORMAT")
        return _("All time")

    def neighbours(self, earliest: date | None) -> tuple[Self | None, Self | None]:
        """The one before and the one after, between the earliest date and today."""
        day = timedelta(days=1)
        has_earlier = earliest is not None and earliest < self.first
        return (
            self.holding(self.span, self.first - day) if has_earlier else None,
            self.holding(self.span, self.last + day) if self.last < today() else None,
        )


ALL_TIME = Period.holding(Span.ALL, date.min)


def periods_holding(day: date) -> list[Period]:
    return [Period.holding(span, day) for span in Span]


def _first_day(text: str) -> tuple[Span, date]:
    if match := re.fullmatch(r"([2-9][0-9]{3})-(W?)([0-9]{2})", text):
        year, number = int(match[1]), int(match[3])
        with suppress(ValueError):
            if match[2]:
                return Span.WEEK, date.fromisocalendar(year, number, 1)
            return Span.MONTH, date(year, number, 1)
    raise RefusalError(
        "bad_period",
        _("%(text)s is not a period: write 2026-W05, 2026-01, week, month or all.")
        % {"text": quoted(text)},
    )
