"""The solver's jobs, fit to hand to a `SolverPool`. Numba is imported only when one runs."""

from collections.abc import Sequence
from functools import cache

from pyramid_engine.blind.autoplay import autoplay
from pyramid_engine.blind.levels import Level
from pyramid_engine.layout import Layout
from pyramid_engine.position import Position
from pyramid_engine.solver.difficulty import FAIR_WIN_RATE, GAMES, difficulty_of
from pyramid_engine.solver.verdicts import Assessment, Difficulty, Goal, Solution, Status
from pyramid_engine.variants import CLASSIC, Variant

_SCREENING_GAMES = 100
_SOME_WIN_BUDGET_S = 5.0
"""For a chosen deal whose budget ran out before any line was found."""


def solve(position: Position, goal: Goal, budget_s: float) -> Solution:
    """Decide a position. The budget starts once the search is compiled."""
    from pyramid_engine.solver import search

    _compile_search()
    return search.solve(position, Goal(goal), budget_s)


def assess(layout: Layout, budget_s: float) -> Assessment:
    """Par, or the best line found within the budget, and the measured difficulty."""
    from pyramid_engine.solver.playouts import count_wins

    solution = solve(Position.dealt(layout), Goal.SHORTEST, budget_s)
    return _assessment(solution, count_wins(layout, GAMES) / GAMES)


def find_deal(
    variant: Variant,
    seeds: Sequence[str],
    difficulty: Difficulty | None,
    budget_s: float,
    expert_must_clear: bool = False,
) -> tuple[str, Assessment] | None:
    """The first seed whose deal is winnable, fair and of this difficulty (of any, if None).

    A short screening comes first, and passes over a few deals that would have done. The budget is
    for the par of the chosen deal alone.
    """
    from pyramid_engine.solver.playouts import count_wins

    for seed in seeds:
        layout = Layout.from_seed(variant, seed)
        if not _is_promising(count_wins(layout, _SCREENING_GAMES) / _SCREENING_GAMES, difficulty):
            continue
        win_rate = count_wins(layout, GAMES) / GAMES
        if win_rate < FAIR_WIN_RATE or difficulty not in (None, difficulty_of(win_rate)):
            continue
        if expert_must_clear and not autoplay(layout, Level.EXPERT).won:
            continue
        position = Position.dealt(layout)
        solution = solve(position, Goal.SHORTEST, budget_s)
        if solution.status is Status.UNKNOWN:
            solution = solve(position, Goal.ANY, _SOME_WIN_BUDGET_S)
        if solution.status is Status.WINNABLE:
            return seed, _assessment(solution, win_rate)
    return None


def warm_up() -> None:
    """Compile everything, or load it from the disk cache, so that the next job need not."""
    assess(Layout.from_seed(CLASSIC, "1"), budget_s=0)


def _is_promising(rough_win_rate: float, wanted: Difficulty | None) -> bool:
    levels = list(Difficulty)
    rough = difficulty_of(rough_win_rate)
    return rough_win_rate > 0 and abs(levels.index(rough) - levels.index(wanted or rough)) <= 1


def _assessment(solution: Solution, win_rate: float) -> Assessment:
    winnable = solution.status is Status.WINNABLE
    return Assessment(solution, win_rate, difficulty_of(win_rate) if winnable else None)


@cache
def _compile_search() -> None:
    from pyramid_engine.solver import search

    # This deal is wide enough to use every kernel.
    search.solve(Position.dealt(Layout.from_seed(CLASSIC, "3")), Goal.ANY, float("inf"))
