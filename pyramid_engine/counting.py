"""Losses that counting proves, whatever the order of the stock."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

from pyramid_engine.cards import KING
from pyramid_engine.position import Position
from pyramid_engine.variants import Variant


class Shortage(NamedTuple):
    """Pyramid cards of one value that have fewer partners between them than they need."""

    places: tuple[int, ...]
    partners: int
    has_useless_partners: bool
    """Others of the partners' value are left, but each covers these cards or lies under them."""


def find_shortage(position: Position) -> Shortage | None:
    """The one of fewest cards, and then of the lowest value."""
    variant, deck = position.layout.variant, position.layout.deck
    in_pyramid: list[list[int]] = [[] for _ in range(KING + 1)]
    in_talon = [0] * (KING + 1)
    for place in range(variant.pyramid_size):
        if position.pyramid >> place & 1:
            in_pyramid[deck[place].value].append(place)
    for index in position.talon:
        in_talon[deck[index].value] += 1
    shortages = (
        _shortage_among(
            variant, in_pyramid[value], in_pyramid[KING - value], in_talon[KING - value]
        )
        for value in range(1, KING)
    )
    return min(filter(None, shortages), key=lambda found: len(found.places), default=None)


def _shortage_among(
    variant: Variant, cards: list[int], in_pyramid: list[int], in_talon: int
) -> Shortage | None:
    blocked = _in_the_way(variant)
    for size in range(in_talon + 1, len(cards) + 1):
        for places in combinations(cards, size):
            usable = sum(any(not blocked[at] >> other & 1 for at in places) for other in in_pyramid)
            if usable + in_talon < size:
                return Shortage(places, usable + in_talon, usable < len(in_pyramid))
    return None


@cache
def _in_the_way(variant: Variant) -> list[int]:
    """For each place, a mask of those that cover it or lie under it, directly or not."""
    places = range(variant.pyramid_size)
    over = [0] * variant.pyramid_size
    for place in reversed(places):
        for other in places:
            if variant.covers[place] >> other & 1:
                over[place] |= 1 << other | over[other]
    return [
        over[at] | sum(1 << under for under in places if over[under] >> at & 1) for at in places
    ]
