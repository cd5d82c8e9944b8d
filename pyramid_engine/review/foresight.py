"""Whether a mistake could be seen, or hung on cards not yet turned.

The solver knows the stock and the player did not. So the unseen cards are put in other orders, and
the two moves are compared again in each.
"""

import math
import random
from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, TypedDict

from pyramid_engine.layout import Layout
from pyramid_engine.position import Position
from pyramid_engine.review import reasons
from pyramid_engine.review.lines import Line, positions_along
from pyramid_engine.review.mistakes import Mistake
from pyramid_engine.solver import tasks
from pyramid_engine.solver.verdicts import Goal, Status

ENOUGH_TRIALS = 10
FEWEST_TRIALS = 4
MOST_TRIALS = 40
TRIAL_BUDGET_S = 0.25


class Trial(StrEnum):
    """How the better move did against the one played."""

    AHEAD = "ahead"
    LEVEL = "level"
    BEHIND = "behind"
    VOID = "void"
    """Both lose, or the solver could not decide."""


class Foresight(StrEnum):
    VISIBLE = "visible"
    HIDDEN = "hidden"
    UNCLEAR = "unclear"


Certainty = Literal["stock_known", "counting"]


class Grounds(TypedDict):
    code: Certainty | Literal["trials", "too_few_trials"]
    unseen: int
    """Cards not yet turned up. The other figures count trials."""
    telling: int
    ahead: int
    behind: int


def needs_trial(mistake: Mistake, trials: Sequence[Trial]) -> bool:
    if not mistake.is_proved or _certainty(mistake):
        return False
    return len(trials) < MOST_TRIALS and _count_telling(trials) < ENOUGH_TRIALS


def run_trial(mistake: Mistake, number: int) -> Trial:
    position = reshuffled(mistake.position, mistake.play.seen, number)
    goal = Goal.ANY if mistake.cost is None else Goal.SHORTEST
    played = _moves_to_win(position, (mistake.play.move,), goal)
    better = None if played is None else _moves_to_win(position, mistake.better, goal)
    if played is None or better is None or played == better == math.inf:
        return Trial.VOID
    if played == better:
        return Trial.LEVEL
    return Trial.AHEAD if better < played else Trial.BEHIND


def reshuffled(position: Position, seen: int, seed: int) -> Position:
    """The same position, for all that a player who has seen `deck[:seen]` can tell."""
    layout = position.layout
    unseen = sorted(layout.deck[seen:])
    random.Random(seed).shuffle(unseen)
    return position._replace(layout=Layout(layout.variant, (*layout.deck[:seen], *unseen)))


def judge(mistake: Mistake, trials: Sequence[Trial]) -> tuple[Foresight, Grounds]:
    certainty, telling = _certainty(mistake), _count_telling(trials)
    ahead, behind = trials.count(Trial.AHEAD), trials.count(Trial.BEHIND)
    grounds = Grounds(
        code=certainty or ("trials" if telling >= FEWEST_TRIALS else "too_few_trials"),
        unseen=_count_unseen(mistake),
        telling=telling,
        ahead=ahead,
        behind=behind,
    )
    if grounds["code"] == "too_few_trials":
        return Foresight.UNCLEAR, grounds
    is_visible = certainty or (ahead - behind) * 2 > telling
    return Foresight.VISIBLE if is_visible else Foresight.HIDDEN, grounds


def _certainty(mistake: Mistake) -> Certainty | None:
    if _count_unseen(mistake) <= 1:
        return "stock_known"
    if mistake.cost is None and reasons.shortage_after(mistake):
        return "counting"
    return None


def _count_unseen(mistake: Mistake) -> int:
    return len(mistake.position.layout.deck) - mistake.play.seen


def _count_telling(trials: Sequence[Trial]) -> int:
    return len(trials) - trials.count(Trial.VOID)


def _moves_to_win(position: Position, opening: Line, goal: Goal) -> float | None:
    """Infinite for a loss, and None if undecided. With `Goal.ANY`, every win counts the same."""
    solution = tasks.solve(positions_along(position, opening)[-1], goal, TRIAL_BUDGET_S)
    if solution.status is Status.UNWINNABLE:
        return math.inf
    if solution.status is Status.WINNABLE and goal is Goal.ANY:
        return 0
    return len(opening) + len(solution.moves) if solution.optimal else None
