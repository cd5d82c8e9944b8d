"""Working out a review a little at a time, so that it can be stored, resumed and interrupted."""

import time
from dataclasses import asdict, astuple, dataclass
from typing import Any

from pyramid_engine.blind.autoplay import Played, play_further
from pyramid_engine.blind.levels import Level
from pyramid_engine.layout import Layout
from pyramid_engine.review.choices import choices_of
from pyramid_engine.review.course import Course
from pyramid_engine.review.judgements import Judgement
from pyramid_engine.review.ledger import Appraisal, Ledger
from pyramid_engine.review.lines import Line
from pyramid_engine.review.moments import setbacks
from pyramid_engine.review.report import Report, write_report
from pyramid_engine.review.trials import Tally, Trials
from pyramid_engine.solver import tasks
from pyramid_engine.solver.verdicts import Goal, Solution, Status

SLICE_S = 0.5
FIRST_LOOK_BUDGET_S = 0.3
SECOND_LOOK_BUDGET_S = 3.0
MOST_FIRST_LOOKS = 300
MOST_SECOND_LOOKS = 6
MOST_SUSPECTS = 10
SUSPECT_REGRET = 1.5
"""A choice that seems at a glance to give up more than this gets a closer look."""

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
    analysis = Analysis(subject, notes)
    pause_at = time.monotonic() + SLICE_S
    while analysis.work():
        if time.monotonic() >= pause_at:
            return Instalment(analysis.notes(), analysis.share_done())
    return Instalment({}, 1, write_report(analysis.ledger, analysis.judge(), analysis.expert))


class Analysis:
    def __init__(self, subject: Subject, notes: Notes) -> None:
        self.course = Course(subject.layout, subject.log)
        entries = [
            Appraisal(Status(status), tuple(line.split()), optimal, searches)
            for status, line, optimal, searches in notes.get("entries", ())
        ]
        self.ledger = Ledger(self.course, entries)
        self.choices = choices_of(self.course)
        self.trials = [
            Trials(Tally(**each["glance"]), Tally(**each["closer"]), each["as_it_lay"])
            for each in notes.get("tallies", ())
        ] or [Trials() for _ in self.choices]
        self.expert = Played(*notes.get("expert", ((), False, False)))
        if not notes:
            self.ledger.learn(0, subject.deal)

    def notes(self) -> Notes:
        return {
            "entries": [
                [entry.status.value, " ".join(entry.line), entry.optimal, entry.searches]
                for entry in self.ledger.entries
            ],
            "tallies": [asdict(each) for each in self.trials],
            "expert": astuple(self.expert),
        }

    def work(self) -> bool:
        """Do the next small piece, unless none is left."""
        return self._search_a_position() or self._run_trials() or self._let_expert_play()

    def judge(self) -> list[Judgement]:
        pairs = zip(self.choices, self.trials, strict=True)
        return [Judgement(choice, self.ledger, trials) for choice, trials in pairs]

    def share_done(self) -> float:
        """The searches, the glances, the closer looks and the expert's game count alike."""
        searched, guesses = self._count_searched(1), self._guesses()
        suspects = _suspects(guesses)
        shares = [
            searched / max(1, searched + len(self._first_looks())),
            sum(not each.trials.needs_glance for each in guesses) / max(1, len(guesses)),
            sum(not each.trials.needs_closer_look for each in suspects) / max(1, len(suspects)),
            len(self.expert.moves) / (len(self.expert.moves) + len(self.course.layout.deck)),
        ]
        return sum(shares) / len(shares)

    def _search_a_position(self) -> bool:
        if first_looks := self._first_looks():
            number, goal, budget_s = first_looks[0], Goal.SHORTEST, FIRST_LOOK_BUDGET_S
        elif second_look := self._second_look():
            (number, goal), budget_s = second_look, SECOND_LOOK_BUDGET_S
        else:
            return False
        self.ledger[number].searches += 1
        self.ledger.learn(number, tasks.solve(self.course.positions[number], goal, budget_s))
        return True

    def _run_trials(self) -> bool:
        guesses = self._guesses()
        if guess := next((each for each in guesses if each.trials.needs_glance), None):
            guess.trials.glance_further(guess.choice)
        elif guess := next((g for g in _suspects(guesses) if g.trials.needs_closer_look), None):
            guess.trials.look_closer(guess.choice)
        return guess is not None

    def _let_expert_play(self) -> bool:
        if self.expert.is_over:
            return False
        self.expert = play_further(self.course.layout, Level.EXPERT, self.expert.moves, SLICE_S)
        return True

    def _guesses(self) -> list[Judgement]:
        """The choices made while cards were unseen."""
        return [each for each in self.judge() if not each.choice.view.knows_stock]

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


def _suspects(guesses: list[Judgement]) -> list[Judgement]:
    """Those that turned out worst, and those that look worst. Counting needs no closer look."""
    unproved = [each for each in guesses if not each.choice.shortage]
    doubtful = [each for each in unproved if each.trials.glance.gap > SUSPECT_REGRET]
    doubtful.sort(key=lambda each: -each.trials.glance.gap)
    return list(dict.fromkeys([*setbacks(unproved), *doubtful[:MOST_SUSPECTS]]))
