"""A finished review, as plain data and sentences. It is stored, so its shape must stay readable."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

from pyramid_engine.review import foresight, reasons, words
from pyramid_engine.review.foresight import Trial
from pyramid_engine.review.ledger import Ledger
from pyramid_engine.review.mistakes import Mistake, find_mistakes
from pyramid_engine.review.words import counted

Outcome = Literal["won", "thrown_away", "never_winnable", "still_winnable", "lost", "undecided"]

_HEDGES = {
    (True, True): "",
    (True, False): "up to ",
    (False, True): "at least ",
    (False, False): "about ",
}
"""By whether the figures before and after a move are proved."""


class Step(TypedDict):
    """The deal, or the position after one entry of the log."""

    move_count: int
    status: str
    needed: int | None
    optimal: bool
    next_move: str | None


class Moment(TypedDict):
    step: int
    number: int
    cost: int | None
    is_proved: bool
    was_undone: bool
    title: str
    played: str
    played_words: str
    better: str
    better_words: str
    reason: str
    foresight: str
    foresight_words: str


class Report(TypedDict):
    outcome: Outcome
    headline: str
    summary: str
    steps: list[Step]
    moments: list[Moment]


def write_report(ledger: Ledger, trials: Mapping[int, Sequence[Trial]]) -> Report:
    """`trials` are by the step of the mistake that they test."""
    mistakes = find_mistakes(ledger)
    outcome, headline, summary = _conclusion(ledger, mistakes)
    return Report(
        outcome=outcome,
        headline=headline,
        summary=summary,
        steps=[_step(ledger, *visit) for visit in ledger.course.visits],
        moments=[
            _moment(ledger, mistake, trials.get(mistake.play.step, ())) for mistake in mistakes
        ],
    )


def _step(ledger: Ledger, number: int, move_count: int) -> Step:
    entry = ledger[number]
    return Step(
        move_count=move_count,
        status=entry.status.value,
        needed=len(entry.line) if entry.is_winnable else None,
        optimal=entry.optimal,
        next_move=entry.line[0] if entry.line else None,
    )


def _moment(ledger: Ledger, mistake: Mistake, trials: Sequence[Trial]) -> Moment:
    play, position = mistake.play, mistake.position
    if mistake.cost is None:
        effect = "lost the deal, but was taken back" if mistake.was_undone else "lost the deal"
    else:
        hedge = _HEDGES[ledger[play.before].optimal, ledger[play.after].optimal]
        effect = f"wasted {hedge}{counted(mistake.cost, 'move')}"
    better = [words.instruction(position, mistake.better), reasons.what_better_gains(mistake)]
    verdict, grounds = foresight.judge(mistake, trials)
    return Moment(
        step=play.step,
        number=play.number,
        cost=mistake.cost,
        is_proved=mistake.is_proved,
        was_undone=mistake.was_undone,
        title=f"Move {play.number} {effect}",
        played=play.move,
        played_words=words.instruction(position, [play.move]),
        better=mistake.better[0],
        better_words=" ".join(better).strip(),
        reason=reasons.why_lost(mistake),
        foresight=verdict.value,
        foresight_words=grounds,
    )


def _conclusion(ledger: Ledger, mistakes: list[Mistake]) -> tuple[Outcome, str, str]:
    course = ledger.course
    end = ledger[course.end]
    if course.positions[course.end].won:
        return "won", *_win_in_words(ledger)
    if ledger[0].is_lost:
        return "never_winnable", "This deal could not be won", "No sequence of moves clears it."
    if end.is_winnable:
        more = f"{'' if end.optimal else 'at most '}{counted(len(end.line), 'move')}"
        summary = f"From where the game ended, the pyramid could be cleared in {more}."
        return "still_winnable", "It could still be won", summary
    if mistakes and mistakes[0].cost is None and not mistakes[0].was_undone:
        number = mistakes[0].play.number
        summary = reasons.why_lost(mistakes[0]) or "Until that move, the pyramid could be cleared."
        return "thrown_away", f"Move {number} lost the deal", summary
    winnable = [play.number for play in course.in_force if ledger[play.after].is_winnable]
    if ledger[0].is_winnable:
        when = f"after move {winnable[-1]}" if winnable else "as it was dealt"
        known = f"It could be won {when}."
    else:
        known = "The solver could not decide whether the deal can be won."
    if not end.is_lost:
        return "undecided", "The end is undecided", f"{known} The last position may be winnable."
    lost_by = next(play.number for play in course.in_force if ledger[play.after].is_lost)
    summary = f"{known} The positions between then and move {lost_by} are undecided."
    return (
        "lost",
        f"The game was lost by move {lost_by}",
        summary if ledger[0].is_winnable else known,
    )


def _win_in_words(ledger: Ledger) -> tuple[str, str]:
    course, deal = ledger.course, ledger[0]
    played, fewest = len(course.plays), len(deal.line)
    undone, detours = played - len(course.in_force), len(course.in_force) - fewest
    if played == fewest:
        if deal.optimal:
            return "Cleared in par", f"No line is shorter than these {played} moves."
        return (
            "Cleared in the fewest moves known",
            f"The solver found no line under {played} moves.",
        )
    target = "par" if deal.optimal else "the best known"
    extras = [f"{undone} taken back"] if undone else []
    extras += [f"{detours} spent on a longer way"] if detours else []
    return (
        f"Cleared, {counted(played - fewest, 'move')} over {target}",
        f"{played} moves against {fewest}, with {words.listed(extras)}.",
    )
