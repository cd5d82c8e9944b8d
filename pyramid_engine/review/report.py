"""A finished review, as codes and values. It is stored, so its shape must stay readable."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from pyramid_engine.blind.autoplay import Played
from pyramid_engine.moves import Action
from pyramid_engine.review.judgements import Judgement
from pyramid_engine.review.ledger import Ledger
from pyramid_engine.review.moments import Lesson, Moment, is_fatal, moments_and_lessons
from pyramid_engine.review.scores import accuracy_of, luck_of

Outcome = Literal["won", "thrown_away", "never_winnable", "still_winnable", "lost", "undecided"]


class Outlook(TypedDict):
    """From the deal, or from the position after one entry of the log."""

    move_count: int
    status: str
    needed: int | None
    optimal: bool
    next_move: str | None


class ExpertGame(TypedDict):
    won: bool
    moves: list[str]
    """A lost game stops at its last take."""


class Coaching(TypedDict):
    accuracy: int | None
    luck: int | None
    lessons: list[Lesson]
    expert: ExpertGame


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
    coaching: Coaching


def write_report(ledger: Ledger, judgements: Sequence[Judgement], expert: Played) -> Report:
    course = ledger.course
    moments, lessons = moments_and_lessons(judgements)
    in_force = [(0, ledger[0]), *((play.number, ledger[play.after]) for play in course.in_force)]
    return Report(
        outcome=_outcome(ledger, judgements),
        undone=len(course.plays) - len(course.in_force),
        winnable_until=max((number for number, at in in_force if at.is_winnable), default=None),
        lost_by=min((number for number, at in in_force if at.is_lost), default=None),
        steps=[_outlook(ledger, *visit) for visit in course.visits],
        moments=moments,
        coaching=Coaching(
            accuracy=accuracy_of(judgements),
            luck=luck_of(judgements),
            lessons=lessons,
            expert=_expert_game(expert),
        ),
    )


def _outcome(ledger: Ledger, judgements: Sequence[Judgement]) -> Outcome:
    course = ledger.course
    if course.positions[course.end].won:
        return "won"
    if ledger[0].is_lost:
        return "never_winnable"
    if ledger[course.end].is_winnable:
        return "still_winnable"
    if any(map(is_fatal, judgements)):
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


def _expert_game(played: Played) -> ExpertGame:
    moves = list(played.moves)
    while moves and moves[-1] in (Action.DRAW, Action.REDEAL):
        moves.pop()
    return ExpertGame(won=played.won, moves=moves)
