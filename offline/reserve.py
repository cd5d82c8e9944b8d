"""Each variant has one sequence of deals, which every device goes through at its own pace.

So the solver works only for whoever is furthest on, and the server keeps nothing about any device.
The sequence opens with `first_deals.jsonl`, so that a new site has deals from its first second.
"""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path

from games.deals import dealing
from offline.models import ReserveDeal
from pyramid_engine.solver.pool import Priority
from pyramid_engine.variants import VARIANTS
from pyramid_web import background
from pyramid_web.refusals import TooManyError

HELD = 20
"""How many unplayed deals of each variant a device holds."""
LONGEST = 5000
"""Anyone may ask for more, so the solver's work needs an end."""

_wanted_lengths: dict[str, int] = {}


@cache
def first_deals(variant: str) -> list[ReserveDeal]:
    lines = Path(__file__).with_name("first_deals.jsonl").read_text("utf-8").splitlines()
    own = (fields for fields in map(json.loads, lines) if fields["variant"] == variant)
    return [ReserveDeal(number=number, **fields) for number, fields in enumerate(own)]


def hand_out(variant: str, start: int, count: int) -> tuple[list[ReserveDeal], int]:
    """Those that are ready of the deals from `start` on, and where to start next time."""
    # A site that was restored from a backup may have fewer than a device has had.
    start = min(start, _length(variant))
    stored = ReserveDeal.objects.filter(variant=variant, number__gte=start).order_by("number")
    deals = [*first_deals(variant)[start:], *stored[:count]][:count]
    end = start + len(deals)
    _wanted_lengths[variant] = min(max(_wanted_lengths.get(variant, 0), end + HELD), LONGEST)
    return deals, end


@background.chore(every_s=10)
def extend() -> None:
    """One more deal for each variant whose furthest device could not be filled again."""
    with suppress(TooManyError):  # A busy solver has better things to do.
        for variant, wanted in list(_wanted_lengths.items()):
            if (number := _length(variant)) < wanted:
                _add(variant, number)


def _length(variant: str) -> int:
    return len(first_deals(variant)) + ReserveDeal.objects.filter(variant=variant).count()


def _add(variant: str, number: int) -> None:
    """Another process may have been quicker."""
    deal = dealing.find_winnable(VARIANTS[variant], "offline", Priority.BACKGROUND)
    found = {name: getattr(deal, name) for name in ("cards", "line", "optimal", "difficulty")}
    ReserveDeal.objects.get_or_create(variant=variant, number=number, defaults=found)
