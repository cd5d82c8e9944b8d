"""A finished review, as codes and values. It is stored, so its shape must stay readable."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

from pyramid_engine.review import foresight, reasons
from pyramid_engine.review.foresight import Grounds, Trial
from pyramid_engine.review.ledger import Ledger
from pyramid_engine.review.mistakes import Mistake, find_mistakes
from pyramid_engine.review.reasons import Gain, Reason
from pyramid_engine.review.whereabouts import LocatedMove, locate_moves

Outcome = Literal["won", "thrown_away", "never_winnable", "still_winnable", "lost", "undecided"]
Precision = Literal["exact", "at_most", "at_least", "about"]

_PRECISIONS: dict[tuple[bool, bool], Precision] = {
    (True, True): "exact",
    (True, False): "at_most",
    (False, True): "at_least",
    (False, False): "about",
}
"""By whether the figures before and after a move are proved."""


class Outlook(TypedDict):
    """From the deal, or from the position after one entry of the log."""

    move_count: int
    status: str
    needed: int | None
    optimal: bool
    next_move: str | None


class Moment(TypedDict):
    """A mistake."""

    step: int
    number: int
    cost: int | None
    """The moves wasted, or None if the deal was lost."""
    precision: Precision
    """Of the cost, if there is one."""
    is_proved: bool
    was_undone: bool
    played: LocatedMove
    better: list[LocatedMove]
    gain: Gain | None
    reason: Reason | None
    foresight: str
    grounds: Grounds


class Report(TypedDict):
    outcome: Outcome
    undone: int
    """How many moves were taken back."""
    winnable_until: int | None
    """The number of the last move in force that is known to leave a win, or 0 for the deal."""
    lost_by: int | None
    """The number of the first move in force that is known to leave none."""
    steps: list[Outlook]
    moments: list[Moment]


def write_report(ledger: Ledger, trials: Mapping[int, Sequence[Trial]]) -> Report:
    """`trials` are by the step of the mistake that they test."""
    course, mistakes = ledger.course, find_mistakes(ledger)
    in_force = [(0, ledger[0]), *((play.number, ledger[play.after]) for play in course.in_force)]
    return Report(
        outcome=_outcome(ledger, mistakes),
        undone=len(course.plays) - len(course.in_force),
        winnable_until=max((number for number, at in in_force if at.is_winnable), default=None),
        lost_by=min((number for number, at in in_force if at.is_lost), default=None),
        steps=[_outlook(ledger, *visit) for visit in course.visits],
        moments=[
            _moment(ledger, mistake, trials.get(mistake.play.step, ())) for mistake in mistakes
        ],
    )


def _outcome(ledger: Ledger, mistakes: list[Mistake]) -> Outcome:
    course = ledger.course
    if course.positions[course.end].won:
        return "won"
    if ledger[0].is_lost:
        return "never_winnable"
    if ledger[course.end].is_winnable:
        return "still_winnable"
    if mistakes and mistakes[0].cost is None and not mistakes[0].was_undone:
        return "thrown_away"
    return "lost" if ledger[course.end].is_lost else "undecided"


def _outlook(ledger: Ledger, number: int, move_count: int) -> Outlook:
    entry = ledger[number]
    return Outlook(
        move_count=move_count,
        status=entry.status.value,
        needed=len(entry.line) if entry.is_winnable else None,
        optimal=entry.optimal,
        next_move=entry.line[0] if entry.line else None,
    )


def _moment(ledger: Ledger, mistake: Mistake, trials: Sequence[Trial]) -> Moment:
    play, position = mistake.play, mistake.position
    judged, grounds = foresight.judge(mistake, trials)
    return Moment(
        step=play.step,
        number=play.number,
        cost=mistake.cost,
        precision=_PRECISIONS[ledger[play.before].optimal, ledger[play.after].optimal],
        is_proved=mistake.is_proved,
        was_undone=mistake.was_undone,
        played=locate_moves(position, [play.move])[0],
        better=locate_moves(position, mistake.better),
        gain=reasons.what_better_gains(mistake),
        reason=reasons.why_lost(mistake),
        foresight=judged.value,
        grounds=grounds,
    )
