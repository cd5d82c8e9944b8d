"""Which nodes to keep when a layer is too wide. Nothing here affects what is proved."""

import numpy as np
from numpy.typing import NDArray

from pyramid_engine.cards import KING
from pyramid_engine.solver.bound import moves_needed
from pyramid_engine.solver.native import count_bits, from_bit, kernel
from pyramid_engine.solver.nodes import FIELDS, TALON, Nodes, cost_of, cursor_of, lap_of, shape_of
from pyramid_engine.solver.survey import TAKES, Survey

# What each feature adds to a node's cost, in moves. An evolution strategy fitted them to give the
# shortest lines on seeds 2000 to 3000 of `double`, which no benchmark of line length uses.
_PER_MOVE_NEEDED = 0.35
_PER_TAKE_NEEDED = 3.3
_PER_TALON_CARD = 1.6
_PER_SCARCITY = 8.5
_PER_CARD_BEHIND = 1.0
_PER_CARD_BEHIND_IN_LAST_PASS = 2.8
_PER_LAP = -4.0
_PER_LOG_CROWD = 7.0


def most_promising(survey: Survey, nodes: Nodes, width: int) -> Nodes:
    ratings = np.empty(len(nodes), np.float32)
    rate(survey, nodes, ratings)
    penalise_crowds(nodes, ratings.argsort(), ratings, np.zeros(len(survey.settled), np.int32))
    kept = ratings.argpartition(width)[:width]
    kept.sort()
    return nodes.take(kept, axis=0)


@kernel
def rate(survey: Survey, nodes: Nodes, ratings: NDArray[np.float32]) -> None:
    """Guess the length of each node's best win, give or take a constant."""
    for index in range(len(nodes)):
        talon, fields = nodes[index, TALON], nodes[index, FIELDS]
        shape, cursor, lap = shape_of(fields), cursor_of(fields), lap_of(fields)
        stock = from_bit(talon, cursor)
        scarcity, behind = 0.0, 0
        for value in range(1, KING):
            need, cards = survey.needs[shape, value], survey.by_value[value]
            scarcity += need / (count_bits(talon & cards) + 1)
            behind += max(0, need - count_bits(stock & cards))
        per_behind = _PER_CARD_BEHIND_IN_LAST_PASS if lap == survey.last_lap else _PER_CARD_BEHIND
        ratings[index] = (
            cost_of(fields)
            + _PER_MOVE_NEEDED * moves_needed(survey, shape, talon, cursor)
            + _PER_TAKE_NEEDED * survey.needs[shape, TAKES]
            + _PER_TALON_CARD * count_bits(talon & ~survey.by_value[KING])
            + _PER_SCARCITY * scarcity
            + per_behind * behind
            + _PER_LAP * lap
        )


@kernel
def penalise_crowds(
    nodes: Nodes, best_first: NDArray[np.intp], ratings: NDArray[np.float32], met: NDArray[np.int32]
) -> None:
    """Mark a node down by how many better ones have its shape.

    Otherwise the beam fills with near copies of one idea, and is worth less than a tenth as much.
    """
    for index in best_first:
        shape = shape_of(nodes[index, FIELDS])
        met[shape] += 1
        ratings[index] += _PER_LOG_CROWD * np.log(met[shape])
