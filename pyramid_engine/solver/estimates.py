"""Quick guesses at the moves that a win needs, for many orders of the talon at once.

Each is one narrow sweep, run wholly in compiled code: a choice takes hundreds of them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyramid_engine.cards import KING
from pyramid_engine.position import Position
from pyramid_engine.solver.beam import penalise_crowds, rate
from pyramid_engine.solver.expand import expand
from pyramid_engine.solver.native import from_bit, helper, kernel
from pyramid_engine.solver.nodes import FIELDS, NEVER, TALON, Nodes, cost_of, pack, shape_of
from pyramid_engine.solver.shapes import shapes_of
from pyramid_engine.solver.successors import MOST_SUCCESSORS
from pyramid_engine.solver.survey import Survey, survey_of

Table = NDArray[np.int64]

_CHILDREN_A_PARENT = 24
_GRADES_A_MOVE, _GRADES = 4, 512
"""Ratings are sorted by counting, in this many steps."""


class _Room(NamedTuple):
    """Working space, since kernels allocate nothing."""

    parents: Nodes
    children: Nodes
    scratch: Nodes
    table: NDArray[np.int32]
    ratings: NDArray[np.float32]
    best_first: NDArray[np.intp]
    grades: NDArray[np.int32]
    met: NDArray[np.int32]


class Estimator:
    """For the positions that follow from one position, whatever values its talon holds."""

    def __init__(self, position: Position, width: int) -> None:
        self._position = position
        self._survey = survey_of(position)
        most = 1 << (width * _CHILDREN_A_PARENT + MOST_SUCCESSORS).bit_length()
        self._room = _Room(
            parents=np.empty((width, 2), np.int64),
            children=np.empty((most, 2), np.int64),
            scratch=np.empty((MOST_SUCCESSORS, 2), np.int64),
            table=np.empty(most * 2, np.int32),
            ratings=np.empty(most, np.float32),
            best_first=np.empty(most, np.intp),
            grades=np.empty(_GRADES + 1, np.int32),
            met=np.zeros(len(self._survey.settled), np.int32),
        )

    def moves_needed(self, talons: Table, followers: Sequence[Position]) -> Table:
        """A row for each row of talon values, and a column for each of these positions.

        `NEVER` stands where no win was found, which does not prove that there is none.
        """
        roots = np.array([self._root(each) for each in followers], np.int64)
        needed = np.empty((len(talons), len(followers)), np.int64)
        _estimate(self._survey, talons, roots, self._room, needed)
        return needed

    def _root(self, follower: Position) -> tuple[int, int, int, int, int]:
        talon, variant = self._position.talon, follower.layout.variant
        shape = shapes_of(variant).number(follower.pyramid)
        return (
            sum(1 << bit for bit, card in enumerate(talon) if card in follower.talon),
            int(self._survey.settled[shape]),
            talon.index(follower.stock[0]) if follower.stock else len(talon),
            variant.passes - follower.pass_number,
            int(self._survey.holds[shape, KING]),
        )


@kernel
def _estimate(base: Survey, talons: Table, roots: Table, room: _Room, needed: Table) -> None:
    by_value = base.by_value
    for row in range(len(talons)):
        for value in range(KING + 1):
            by_value[value] = 0
        for bit in range(talons.shape[1]):
            by_value[talons[row, bit]] |= 1 << bit
        for column in range(len(roots)):
            talon, shape, cursor = roots[column, 0], roots[column, 1], roots[column, 2]
            last_lap, pyramid_kings = roots[column, 3], roots[column, 4]
            survey = Survey(
                base.free,
                base.without,
                base.values,
                base.settled,
                base.needs,
                base.holds,
                by_value,
                from_bit(by_value[KING], cursor),
                base.open_stock,
                last_lap,
            )
            room.parents[0, TALON] = talon
            room.parents[0, FIELDS] = pack(shape, cursor, 0, 0)
            cost = _sweep(survey, room) if shape else 0
            needed[row, column] = NEVER if cost == NEVER else cost + pyramid_kings


@helper
def _sweep(survey: Survey, room: _Room) -> int:
    """The cost of the best win found from the first of the room's parents."""
    limit, parents = NEVER + 0, 1
    while parents:
        slots = 4 * MOST_SUCCESSORS
        while slots < 2 * (parents * _CHILDREN_A_PARENT + MOST_SUCCESSORS):
            slots *= 2
        for slot in range(slots):
            room.table[slot] = 0
        children, table = room.children[: slots // 2], room.table[:slots]
        # Should room run out, it is the worst parents that go without children.
        _, count = expand(
            survey, room.parents, 0, parents, children, 0, table, limit, True, room.scratch
        )
        for child in range(count):
            if not shape_of(children[child, FIELDS]):
                limit = min(limit, cost_of(children[child, FIELDS]))
        parents = _keep_best(survey, children[:count], room)
    return limit


@helper
def _keep_best(survey: Survey, children: Nodes, room: _Room) -> int:
    """Make the most promising children the parents, and say how many they are."""
    count, width = len(children), len(room.parents)
    ratings, best_first = room.ratings[:count], room.best_first[:count]
    if count > width:
        rate(survey, children, ratings)
        _sort(ratings, best_first, room.grades)
        penalise_crowds(children, best_first, ratings, room.met)
        _sort(ratings, best_first, room.grades)
        for child in range(count):
            room.met[shape_of(children[child, FIELDS])] = 0
    for kept in range(min(count, width)):
        child = best_first[kept] if count > width else kept
        room.parents[kept, TALON] = children[child, TALON]
        room.parents[kept, FIELDS] = children[child, FIELDS]
    return min(count, width)


@kernel
def _sort(
    ratings: NDArray[np.float32], best_first: NDArray[np.intp], grades: NDArray[np.int32]
) -> None:
    lowest = ratings[0]
    for rating in ratings:
        lowest = min(lowest, rating)
    for grade in range(_GRADES + 1):
        grades[grade] = 0
    for rating in ratings:
        grades[_grade(rating - lowest) + 1] += 1
    for grade in range(_GRADES):
        grades[grade + 1] += grades[grade]
    for index in range(len(ratings)):
        grade = _grade(ratings[index] - lowest)
        best_first[grades[grade]] = index
        grades[grade] += 1


@helper
def _grade(behind: float) -> int:
    return min(int(behind * _GRADES_A_MOVE), _GRADES - 1)
