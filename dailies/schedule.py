"""The daily deals: one for each variant and UTC date."""

import re
import threading
from contextlib import suppress
from datetime import date, timedelta

from django.conf import settings
from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from dailies.models import MODE, Daily
from games.boards.periods import today
from games.deals import dealing
from games.models import Deal
from pyramid_engine.errors import quoted
from pyramid_engine.solver.pool import Priority
from pyramid_engine.solver.verdicts import Difficulty
from pyramid_engine.variants import VARIANTS, Variant
from pyramid_web import background, request_slots
from pyramid_web.prepared import prepared
from pyramid_web.refusals import NotFoundError, RefusalError, TooManyError
from pyramid_web.words import variant_name

DAYS_AHEAD = 2

_dealing_today = {key: threading.Lock() for key in VARIANTS}
"""Visitors who find today's deal missing share one search, and do not queue up one each."""


def daily_variants() -> list[Variant]:
    return [VARIANTS[key] for key in settings.PYRAMID_DAILY_VARIANTS]


def published() -> QuerySet[Daily]:
    """Today's dailies and the past ones. Tomorrow's exist too, and must never be shown."""
    return Daily.objects.filter(date__lte=today()).select_related("deal")


def parse_date(text: str) -> date:
    if text == "today":
        return today()
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        with suppress(ValueError):
            return date.fromisoformat(text)
    message = _("%(text)s is not a date: write 2026-01-31, or today.") % {"text": quoted(text)}
    raise RefusalError("bad_date", message)


def get_daily(variant: Variant, day: date) -> Daily:
    """A published daily. Today's is dealt now if it is missing, so hold no transaction."""
    if day > today():
        raise NotFoundError("future_daily", _("That day's deal is not out yet."))
    if stored := _stored(variant.key, day):
        return stored[0]
    if day < today() or variant not in daily_variants():
        message = _("There is no %(variant)s daily for %(date)s.")
        raise NotFoundError("no_daily", message % {"variant": variant_name(variant), "date": day})
    if not connection.in_atomic_block:
        connection.close()  # Others can use the connection while this waits.
    with request_slots.standing_aside(), _dealing_today[variant.key]:
        return ensure_daily(variant, day, Priority.DEAL)


def difficulty_for(variant: Variant, day: date) -> Difficulty:
    """Gentle on Monday, and rising to the hardest level at the weekend.

    The last of the day's dailies stops at easy, so that a streak can always be kept.
    """
    levels = list(Difficulty)
    saturday = 5
    level = levels[min(day.weekday(), saturday) * (len(levels) - 1) // saturday]
    return (
        min(level, Difficulty.EASY, key=levels.index) if variant in daily_variants()[-1:] else level
    )


def ensure_daily(variant: Variant, day: date, priority: Priority) -> Daily:
    """Deal a daily unless it exists. Of several processes that try at once, the first wins."""
    if stored := _stored(variant.key, day):
        return stored[0]
    level = difficulty_for(variant, day)
    deal = dealing.find_winnable(variant, MODE, priority, level, expert_must_clear=True)
    try:
        return store_daily(deal, day)
    except IntegrityError:
        return _stored(variant.key, day)[0]


@prepared
def _stored(variant: str, day: date) -> QuerySet[Daily]:
    return Daily.objects.filter(variant=variant, date=day).select_related("deal")


@transaction.atomic
def store_daily(deal: Deal, day: date) -> Daily:
    daily = Daily(variant=deal.variant, date=day)
    deal.public_at = daily.closes_at
    deal.save()
    daily.deal = deal
    daily.save()
    return daily


@background.chore(every_s=10)
def prepare_dailies() -> None:
    """Deal them ahead, so that no player waits for the solver."""
    if settings.PYRAMID_PREPARE_AHEAD:
        with suppress(TooManyError):  # A busy solver has better things to do.
            for ahead in range(DAYS_AHEAD + 1):
                for variant in daily_variants():
                    ensure_daily(variant, today() + timedelta(days=ahead), Priority.BACKGROUND)
