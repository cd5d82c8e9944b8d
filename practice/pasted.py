"""A deck that a player pasted."""

from typing import NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext_lazy, ngettext

from games.deals.secrecy import refuse_if_live
from pyramid_engine.decks import read_any
from pyramid_engine.layout import Layout
from pyramid_engine.variants import Variant
from pyramid_web import limits
from pyramid_web.refusals import RefusalError

# By address, since reading makes no guest.
READINGS = limits.RateLimit(
    "deck_readings",
    "300 per minute",
    gettext_lazy("Too many decks to read: the limit is %(limit)s per minute. Try again later."),
)


class Pasted(NamedTuple):
    layout: Layout
    has_moves: bool
    """A record's moves are checked, but its game begins from the deal."""
    deck_count: int


def read_pasted(request: HttpRequest, variant: Variant, text: str, number: int | None) -> Pasted:
    """The deck of that number in the text, or the first."""
    READINGS.spend(limits.address_of(request))
    decks, index = read_any(variant, text), (number or 1) - 1
    if index >= len(decks):
        message = ngettext(
            "This text holds only %(count)s deck.",
            "This text holds only %(count)s decks.",
            len(decks),
        )
        raise RefusalError("no_deck", message % {"count": len(decks)})
    layout = decks[index].position.layout
    refuse_if_live(layout)
    return Pasted(layout, bool(decks[index].moves), len(decks))
