"""`{% load figures %}`: still pictures of cards, for illustrations. The table draws its own."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from pyramid_engine.cards import RANKS, parse_card
from pyramid_engine.variants import Variant

register = template.Library()

_GONE, _BACK, _LIT = ".", "#", "*"
_CARD_WIDTH, _CARD_HEIGHT, _COLUMN, _ROW = 12, 16, 12, 10


@register.inclusion_tag("site/figures/cards.html")
def card_figure(picture: str, label: str = "") -> dict[str, object]:
    """Rows of cards split by `/`. `7h*` is lit, `#` is face down and `.` is a gap."""
    rows = [row.split() for row in picture.split("/")]
    below = [*rows[1:], []]
    return {
        "label": label,
        "rows": [
            [_card(name, resting[index : index + 2]) for index, name in enumerate(row)]
            for row, resting in zip(rows, below, strict=True)
        ],
    }


def _card(name: str, resting: list[str]) -> dict[str, object]:
    if name in (_GONE, _BACK):
        return {"state": "gone" if name == _GONE else "back"}
    card = parse_card(name.removesuffix(_LIT))
    covered = any(other != _GONE for other in resting)
    return {
        "rank": RANKS[card.value - 1].replace("T", "10"),
        "suit": card.suit,
        "state": "lit" if name.endswith(_LIT) else "covered" if covered else "",
    }


@register.simple_tag
@lru_cache(maxsize=512)
def emblem(variant: Variant, taken: int = 0) -> SafeString:
    """A variant's pyramid in outline. `taken` has a bit for each place that is cleared."""
    last = variant.rows - 1

    def state(place: int) -> str:
        if taken >> place & 1:
            return "gone"
        return "covered" if variant.covers[place] & ~taken else "free"

    context = {
        "key": variant.key,
        "width": last * _COLUMN + _CARD_WIDTH,
        "height": last * _ROW + _CARD_HEIGHT,
        "card_width": _CARD_WIDTH,
        "card_height": _CARD_HEIGHT,
        "cards": [
            ((last - row + 2 * column) * _COLUMN // 2, row * _ROW, state(place))
            for row in range(variant.rows)
            for column, place in enumerate(variant.row_places(row))
        ],
    }
    return render_to_string("site/figures/emblem.html", context)
