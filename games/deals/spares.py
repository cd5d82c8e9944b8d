"""Deals made ahead, so that no player waits for the solver."""

from contextlib import suppress

from django.conf import settings

from games import contests
from games.deals import dealing
from games.models import Deal
from pyramid_engine.solver.pool import Priority
from pyramid_engine.variants import VARIANTS
from pyramid_web import background
from pyramid_web.refusals import TooManyError

SPARES = 4
"""For each variant, and each contest that keeps any."""


@background.chore(every_s=10)
def prepare_spares() -> None:
    if settings.PYRAMID_PREPARE_AHEAD:
        with suppress(TooManyError):  # A busy solver has better things to do.
            _stock_up(1)
            _stock_up(SPARES)


def _stock_up(wanted: int) -> None:
    ready = list(Deal.objects.filter(spare=True).values_list("variant", "purpose"))
    purposes = [kind.mode for kind in contests.kinds() if kind.keeps_spare_deals]
    for variant in VARIANTS.values():
        for purpose in purposes:
            for _ in range(wanted - ready.count((variant.key, purpose))):
                deal = dealing.find_winnable(variant, purpose, Priority.BACKGROUND)
                deal.spare = True
                dealing.save_deal(deal)
