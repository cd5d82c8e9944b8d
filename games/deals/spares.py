"""Deals made ahead, so that no player waits for the solver."""

from contextlib import suppress
from itertools import product

from django.conf import settings

from games import contests
from games.deals import dealing
from games.models import Deal
from pyramid_engine.solver.pool import Priority
from pyramid_engine.solver.verdicts import Difficulty
from pyramid_engine.variants import VARIANTS
from pyramid_web import background
from pyramid_web.refusals import TooManyError


@background.chore(every_s=10)
def prepare_spares() -> None:
    """One of each level, for each variant and each contest that keeps any."""
    if not settings.PYRAMID_PREPARE_AHEAD:
        return
    ready = set(Deal.objects.filter(spare=True).values_list("variant", "purpose", "difficulty"))
    purposes = [kind.mode for kind in contests.kinds() if kind.keeps_spare_deals]
    with suppress(TooManyError):  # A busy solver has better things to do.
        for level, variant, purpose in product(Difficulty, VARIANTS.values(), purposes):
            if (variant.key, purpose, level) not in ready:
                deal = dealing.find_winnable(variant, purpose, Priority.BACKGROUND, level)
                deal.spare = True
                dealing.save_deal(deal)
