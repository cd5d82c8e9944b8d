"""What can be known of a position, and of each pyramid shape within it, before any search."""

from collections.abc import Container
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyramid_engine.cards import KING
from pyramid_engine.position import Position
from pyramid_engine.solver.native import from_bit, helper, kernel
from pyramid_engine.solver.nodes import NEVER
from pyramid_engine.solver.shapes import shapes_of

TAKES = 0
_COLUMNS = 16  # One vector register a row.


class Survey(NamedTuple):
    free: NDArray[np.int8]
    without: NDArray[np.int16]
    """These two are the variant's `Shapes`."""
    values: NDArray[np.int64]
    """By deck index."""
    settled: NDArray[np.int16]
    """By shape, what is left once its free Kings have gone. Taking them at once never hurts."""
    needs: NDArray[np.uint8]
    """By settled shape, the fewest talon cards of each value that clear it, were every card
    always to hand; and in column `TAKES`, the fewest pairs."""
    holds: NDArray[np.uint8]
    """By shape, how many cards of each value it has."""
    by_value: NDArray[np.int64]
    """The talon's bits for each value."""
    stock_kings: int
    """The bits of the Kings that are on the stock at the root."""
    open_stock: bool
    last_lap: int


def survey_of(position: Position, as_kings: Container[int] = ()) -> Survey:
    """Survey a position, or an easier one in which cards of some values leave alone."""
    variant = position.layout.variant
    values = [KING if card.value in as_kings else card.value for card in position.layout.deck]
    shapes = shapes_of(variant)
    by_value = [0] * (KING + 1)
    for bit, card in enumerate(position.talon):
        by_value[values[card]] |= 1 << bit
    root = shapes.number(position.pyramid)
    survey = Survey(
        free=shapes.free,
        without=shapes.without,
        values=np.array(values, np.int64),
        settled=np.zeros(root + 1, np.int16),
        needs=np.zeros((root + 1, _COLUMNS), np.uint8),
        holds=np.zeros((root + 1, _COLUMNS), np.uint8),
        by_value=np.array(by_value, np.int64),
        stock_kings=from_bit(by_value[KING], position.drawn),
        open_stock=variant.open_stock,
        last_lap=variant.passes - position.pass_number,
    )
    _fill(survey, shapes.masks, root)
    return survey


@kernel
def _fill(survey: Survey, masks: NDArray[np.int64], root: int) -> None:
    """Work upwards from the empty shape, through every shape within the root."""
    for shape in range(1, root + 1):
        if masks[shape] & ~masks[root]:
            continue
        survey.settled[shape] = shape
        value = rest = 0
        for diagonal in range(survey.free.shape[1]):
            if survey.free[shape, diagonal] >= 0:
                value = survey.values[survey.free[shape, diagonal]]
                rest = survey.without[shape, diagonal]
                if value == KING:
                    survey.settled[shape] = survey.settled[rest]
        for column in range(_COLUMNS):
            survey.holds[shape, column] = survey.holds[rest, column] + (column == value)
            survey.needs[shape, column] = NEVER
        if survey.settled[shape] == shape:
            _weigh_takes(survey, shape)


@helper
def _weigh_takes(survey: Survey, shape: int) -> None:
    free, needs = survey.free, survey.needs
    for diagonal in range(free.shape[1]):
        if free[shape, diagonal] < 0:
            continue
        partner = KING - survey.values[free[shape, diagonal]]
        rest = survey.without[shape, diagonal]
        # A card pairs with one on an earlier diagonal, or else with one from the talon.
        for other in range(diagonal + 1):
            if other == diagonal:
                after, from_talon = survey.settled[rest], partner
            elif free[shape, other] >= 0 and survey.values[free[shape, other]] == partner:
                after, from_talon = survey.settled[survey.without[rest, other]], TAKES
            else:
                continue
            for column in range(_COLUMNS):
                used = needs[after, column] + ((column == TAKES) | (column == from_talon))
                needs[shape, column] = min(needs[shape, column], used)
