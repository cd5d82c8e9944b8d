"""Keeps a live deal out of practice, where hints would solve it."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Deal
from pyramid_engine.layout import Layout
from pyramid_engine.variants import VARIANTS
from pyramid_web.refusals import ForbiddenError


def refuse_if_live(layout: Layout) -> None:
    """Only the pyramid is compared, so that a refusal says nothing of the stock."""
    rows = layout.rows()
    shapes = {_ranks([card for row in rows for card in row[::direction]]) for direction in (1, -1)}
    variant = layout.variant
    alike = [key for key, each in VARIANTS.items() if each.rows == variant.rows]
    live = Deal.objects.filter(Q(public_at=None) | Q(public_at__gt=timezone.now()))
    decks = live.filter(variant__in=alike, spare=False).values_list("cards", flat=True)
    if any(_ranks(deck.split()[: variant.pyramid_size]) in shapes for deck in decks):
        raise ForbiddenError(
            "deal_is_live",
            _("That pyramid is being played for a place just now. You can practise it afterwards."),
        )


def _ranks(cards: Sequence[str]) -> str:
    return "".join(card[0] for card in cards)
