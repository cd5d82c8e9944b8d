"""Sweeps of growing width, until one drops nothing and so proves its answer."""

import math
import time
from collections.abc import Container, Iterable, Iterator
from itertools import combinations, pairwise

from pyramid_engine.cards import KING
from pyramid_engine.position import Position
from pyramid_engine.solver.lines import Step, play_out
from pyramid_engine.solver.nodes import FIELDS, NEVER, TALON, cost_of, lap_of, pack, shape_of
from pyramid_engine.solver.shapes import shapes_of
from pyramid_engine.solver.survey import survey_of
from pyramid_engine.solver.sweep import WIDEST, Path, Sweep
from pyramid_engine.solver.verdicts import Goal, Solution, Status

_QUICK_WIDTHS = (32, 512, 8192)
_WIDTHS_FOR_SHORTEST = (128, WIDEST)
_LOW_VALUES = range(1, KING // 2 + 1)


def solve(position: Position, goal: Goal, budget_s: float) -> Solution:
    if position.won:
        return Solution(Status.WINNABLE, (), optimal=True)
    deadline = time.monotonic() + budget_s
    search = _Search(position, deadline)
    path, proved = search.any_win(_QUICK_WIDTHS)
    if not path and not proved:
        if _lost_even_when_eased(position, deadline):
            return Solution(Status.UNWINNABLE)
        path, proved = search.any_win([WIDEST])
    if not path:
        return Solution(Status.UNWINNABLE if proved else Status.UNKNOWN)
    line = search.line_of(path)
    if goal is Goal.ANY:
        return Solution(Status.WINNABLE, line)
    path, proved = search.shortest_win(len(line), _WIDTHS_FOR_SHORTEST)
    return Solution(Status.WINNABLE, search.line_of(path) if path else line, optimal=proved)


def short_win(position: Position, width: int) -> tuple[str, ...]:
    """The best line that a beam of this width finds, if any. No clock has a say in it."""
    search = _Search(position, math.inf)
    path, _ = search.any_win(_QUICK_WIDTHS)
    if not path:
        return ()
    line = search.line_of(path)
    path, _ = search.shortest_win(len(line), (_WIDTHS_FOR_SHORTEST[0], width))
    return search.line_of(path) if path else line


def _lost_even_when_eased(position: Position, deadline: float) -> bool:
    """Prove a loss in a far smaller game: one where some values need no partner, like Kings."""
    for count in (3, 2, 1):
        for lows in combinations(_LOW_VALUES, count):
            if time.monotonic() > deadline:
                return False
            eased = _Search(position, deadline, as_kings={*lows, *(KING - low for low in lows)})
            path, proved = eased.any_win(_QUICK_WIDTHS)
            if proved and not path:
                return True
    return False


class _Search:
    def __init__(self, position: Position, deadline: float, as_kings: Container[int] = ()) -> None:
        self._position = position
        self._deadline = deadline
        self._survey = survey_of(position, as_kings)
        self._talon = (1 << len(position.talon)) - 1
        self._fields = pack(int(self._survey.settled[-1]), position.drawn, 0, 0)
        deck = position.layout.deck
        self._pyramid_kings = {
            place for place in _bits(position.pyramid) if deck[place].value == KING
        }

    def any_win(self, widths: Iterable[int]) -> tuple[Path | None, bool]:
        """A win, or else whether it is proved that there is none."""
        # When moves are free, so are the talon's Kings: leave them out, and take them on sight.
        root = (self._talon ^ int(self._survey.by_value[KING]), self._fields)
        for sweep in self._sweeps(widths, cost_matters=False):
            path = sweep.run(root, NEVER)
            if path or sweep.exhaustive:
                return path, sweep.exhaustive
        return None, False

    def shortest_win(self, under: int, widths: Iterable[int]) -> tuple[Path | None, bool]:
        """The shortest win found of fewer moves than this, and whether none is shorter still."""
        best, limit = None, under - len(self._pyramid_kings)
        for sweep in self._sweeps(widths, cost_matters=True):
            if path := sweep.run((self._talon, self._fields), limit):
                best, limit = path, cost_of(path[-1][FIELDS])
            if sweep.exhaustive:
                return best, True
        return best, False

    def _sweeps(self, widths: Iterable[int], cost_matters: bool) -> Iterator[Sweep]:
        for width in widths:
            while (started := time.monotonic()) < self._deadline:
                sweep = Sweep(self._survey, width, self._deadline, cost_matters)
                yield sweep
                # A stall on a busy machine can hurry a sweep for nothing: then try it again.
                if not sweep.hurried or time.monotonic() > (started + self._deadline) / 2:
                    break

    def line_of(self, path: Path) -> tuple[str, ...]:
        position = self._position
        masks = shapes_of(position.layout.variant).masks
        stock_kings = self._survey.stock_kings
        steps = []
        for before, after in pairwise(path):
            places = int(masks[shape_of(before[FIELDS])] ^ masks[shape_of(after[FIELDS])])
            cards = (
                *(place for place in _bits(places) if place not in self._pyramid_kings),
                *self._talon_cards((before[TALON] ^ after[TALON]) & ~stock_kings),
            )
            steps.append(Step(cards, position.pass_number + lap_of(after[FIELDS])))
        left_out = self._talon ^ path[0][TALON]
        on_sight = self._talon_cards(left_out | stock_kings & ~path[-1][TALON])
        return play_out(position, steps, {*self._pyramid_kings, *on_sight})

    def _talon_cards(self, bits: int) -> Iterator[int]:
        return (self._position.talon[bit] for bit in _bits(bits))


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1
