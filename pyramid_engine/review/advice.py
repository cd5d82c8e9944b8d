"""The answer to a hint."""

from dataclasses import dataclass

from pyramid_engine.layout import Layout
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.position import Position
from pyramid_engine.review.lines import KnownLines, Line
from pyramid_engine.solver import tasks
from pyramid_engine.solver.verdicts import Goal, Status

DECIDE_BUDGET_S = 3.0
SHORTEN_BUDGET_S = 0.25
LOOK_BACK_BUDGET_S = 0.5


@dataclass(frozen=True)
class Question:
    layout: Layout
    moves: Line
    """From the deal to the position asked about, with no undo or rewind among them."""
    wins: tuple[Line, ...] = ()
    """Lines that are known to win from the deal."""
    deal_is_lost: bool = False


@dataclass(frozen=True)
class Advice:
    status: Status
    move: str | None = None
    undos: int | None = None
    """From a lost position: how far back the last one is that is known to be winnable."""
    win: Line = ()
    """The line from the deal that the move, or the way back, leads along."""
    never_winnable: bool = False
    """From a lost position: the deal itself is proved lost."""


def recall(question: Question) -> Advice | None:
    """The answer, if it needs no search."""
    if question.deal_is_lost:
        return Advice(Status.UNWINNABLE, never_winnable=True)
    position = Playthrough.replay(question.layout, question.moves).position
    rest = _known_lines(question).get(position)
    return Advice(Status.WINNABLE, rest[0], win=question.moves + rest) if rest else None


def search(question: Question) -> Advice:
    """A job for a solver process."""
    history = Playthrough.replay(question.layout, question.moves).history
    solution = tasks.solve(history[-1], Goal.ANY, DECIDE_BUDGET_S)
    if solution.status is Status.WINNABLE:
        rest = _shortened(history[-1], solution.moves)
        return Advice(solution.status, rest[0], win=question.moves + rest)
    if solution.status is Status.UNKNOWN:
        return Advice(solution.status)
    depth, rest = _last_winnable(history, _known_lines(question))
    if not rest:
        at_deal = tasks.solve(history[0], Goal.ANY, LOOK_BACK_BUDGET_S)
        return Advice(solution.status, never_winnable=at_deal.status is Status.UNWINNABLE)
    undos = len(question.moves) - depth
    return Advice(solution.status, undos=undos, win=question.moves[:depth] + rest)


def _known_lines(question: Question) -> KnownLines:
    known = KnownLines()
    for win in question.wins:
        known.add(Position.dealt(question.layout), win)
    return known


def _last_winnable(history: list[Position], known: KnownLines) -> tuple[int, Line]:
    """Bisect: whatever comes before a winnable position is winnable too."""
    low, high = -1, len(history) - 1
    rest: Line = ()
    for depth, position in enumerate(history):
        if line := known.get(position):
            low, rest = depth, line
    known_depth = low
    while high - low > 1:
        middle = (low + high) // 2
        solution = tasks.solve(history[middle], Goal.ANY, LOOK_BACK_BUDGET_S)
        if solution.status is Status.WINNABLE:
            low, rest = middle, solution.moves
        else:
            high = middle
    return low, rest if low == known_depth else _shortened(history[low], rest)


def _shortened(position: Position, line: Line) -> Line:
    """The first win found may wander through the stock, which makes for odd advice."""
    return min(tasks.solve(position, Goal.SHORTEST, SHORTEN_BUDGET_S).moves or line, line, key=len)
