"""Working out a review a little at a time, so that it can be stored, resumed and interrupted."""

import time
from dataclasses import dataclass
from typing import Any

from pyramid_engine.layout import Layout
from pyramid_engine.review import foresight
from pyramid_engine.review.course import Course
from pyramid_engine.review.foresight import Trial
from pyramid_engine.review.ledger import Appraisal, Ledger
from pyramid_engine.review.lines import Line
from pyramid_engine.review.mistakes import find_mistakes
from pyramid_engine.review.report import Report, write_report
from pyramid_engine.solver import tasks
from pyramid_engine.solver.verdicts import Goal, Solution, Status

SLICE_S = 0.5
FIRST_LOOK_BUDGET_S = 0.3
SECOND_LOOK_BUDGET_S = 3.0
MOST_FIRST_LOOKS = 300
MOST_SECOND_LOOKS = 6
_SHARE_OF_POSITIONS = 0.8
"""Of the progress shown. The rest is for trials."""

Notes = dict[str, Any]
"""Work in progress, as JSON. Empty at the start."""


@dataclass(frozen=True)
class Subject:
    layout: Layout
    log: Line
    deal: Solution
    """What is known of the deal already."""


@dataclass(frozen=True)
class Instalment:
    """What one short job hands on."""

    notes: Notes
    share_done: float
    report: Report | None = None


def advance(subject: Subject, notes: Notes) -> Instalment:
    """A short job for a solver process. Pass its notes to the next, until one has the report."""
    analysis = _Analysis(subject, notes)
    pause_at = time.monotonic() + SLICE_S
    while analysis.search_a_position() or analysis.run_a_trial():
        if time.monotonic() >= pause_at:
            return Instalment(analysis.notes(), analysis.share_done())
    return Instalment({}, 1, write_report(analysis.ledger, analysis.trials))


class _Analysis:
    def __init__(self, subject: Subject, notes: Notes) -> None:
        self.course = Course(subject.layout, subject.log)
        entries = [
            Appraisal(Status(status), tuple(line.split()), optimal, searches)
            for status, line, optimal, searches in notes.get("entries", ())
        ]
        self.ledger = Ledger(self.course, entries)
        self.trials = {step: list(map(Trial, each)) for step, each in notes.get("trials", ())}
        if not notes:
            self.ledger.learn(0, subject.deal)

    def notes(self) -> Notes:
        return {
            "entries": [
                [entry.status.value, " ".join(entry.line), entry.optimal, entry.searches]
                for entry in self.ledger.entries
            ],
            "trials": [[step, [t.value for t in each]] for step, each in self.trials.items()],
        }

    def share_done(self) -> float:
        if not self.trials:
            searched = self._count_searched(1)
            return _SHARE_OF_POSITIONS * searched / max(1, searched + len(self._first_looks()))
        mistakes = find_mistakes(self.ledger)
        done = sum(not foresight.needs_trial(m, self.trials.get(m.play.step, ())) for m in mistakes)
        return _SHARE_OF_POSITIONS + (1 - _SHARE_OF_POSITIONS) * done / (len(mistakes) + 1)

    def search_a_position(self) -> bool:
        if first_looks := self._first_looks():
            number, goal, budget_s = first_looks[0], Goal.SHORTEST, FIRST_LOOK_BUDGET_S
        elif second_look := self._second_look():
            (number, goal), budget_s = second_look, SECOND_LOOK_BUDGET_S
        else:
            return False
        self.ledger[number].searches += 1
        self.ledger.learn(number, tasks.solve(self.course.positions[number], goal, budget_s))
        return True

    def run_a_trial(self) -> bool:
        for mistake in find_mistakes(self.ledger):
            trials = self.trials.setdefault(mistake.play.step, [])
            if foresight.needs_trial(mistake, trials):
                trials.append(foresight.run_trial(mistake, len(trials)))
                return True
        return False

    def _first_looks(self) -> list[int]:
        """In the order of play, where each answer settles most of what follows. Moves that were
        taken back come last, since a very long log gets only so many searches."""
        numbers = dict.fromkeys([*self.course.main_line, *range(len(self.course.positions))])
        waiting = [n for n in numbers if not (self.ledger[n].is_settled or self.ledger[n].searches)]
        return waiting[: MOST_FIRST_LOOKS - self._count_searched(1)]

    def _second_look(self) -> tuple[int, Goal] | None:
        """More time where it can change the story: to find the losing move, or prove a figure."""
        if self._count_searched(2) >= MOST_SECOND_LOOKS:
            return None
        ledger, main_line = self.ledger, self.course.main_line
        again = [n for n in main_line if ledger[n].searches == 1 and not ledger[n].is_settled]
        if undecided := [number for number in again if not ledger[number].is_winnable]:
            return undecided[len(undecided) // 2], Goal.ANY
        # Deep in a stretch where nothing is proved, a little more time would prove nothing either.
        in_reach = {0, *(p.after for p in self.course.in_force if ledger[p.before].optimal)}
        return next(((number, Goal.SHORTEST) for number in again if number in in_reach), None)

    def _count_searched(self, times: int) -> int:
        return sum(entry.searches >= times for entry in self.ledger.entries)
