"""Deals made ahead, so that no player waits for the solver."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings

from games import dailies
from games.deals import dealing
from games.models import Deal
from pyramid_engine.solver.pool import Priority
from pyramid_engine.variants import VARIANTS
from pyramid_web import background
from pyramid_web.refusals import TooManyError

DAYS_AHEAD = 2
SPARES = 4
"""For each variant, for races and again for practice."""


@background.chore(every_s=10)
def prepare_deals() -> None:
    if settings.PYRAMID_PREPARE_AHEAD:
        with suppress(TooManyError):  # A busy solver has better things to do.
            _prepare_dailies(days_ahead=0)
            _prepare_spares(1)
            _prepare_dailies(DAYS_AHEAD)
            _prepare_spares(SPARES)


def _prepare_dailies(days_ahead: int) -> None:
    for ahead in range(days_ahead + 1):
        for variant in dailies.daily_variants():
            day = dailies.today() + timedelta(days=ahead)
            dailies.ensure_daily(variant, day, Priority.BACKGROUND)


def _prepare_spares(wanted: int) -> None:
    ready = list(Deal.objects.filter(spare=True).values_list("variant", "purpose"))
    for variant in VARIANTS.values():
        for purpose in (Deal.Purpose.PRACTICE, Deal.Purpose.RACE):
            for _ in range(wanted - ready.count((variant.key, purpose))):
                deal = dealing.find_winnable(variant, purpose, Priority.BACKGROUND)
                deal.spare = True
                dealing.save_deal(deal)
