"""What is known of each position of a game, and what follows from it for the others."""

from dataclasses import dataclass

from pyramid_engine.review.course import Course
from pyramid_engine.review.lines import Line, positions_along
from pyramid_engine.solver.verdicts import Solution, Status


@dataclass
class Appraisal:
    """What is known of one position."""

    status: Status = Status.UNKNOWN
    line: Line = ()
    optimal: bool = False
    searches: int = 0

    @property
    def is_winnable(self) -> bool:
        return self.status is Status.WINNABLE

    @property
    def is_lost(self) -> bool:
        return self.status is Status.UNWINNABLE

    @property
    def is_settled(self) -> bool:
        return self.is_lost or self.optimal


class Ledger:
    """One search tells of many positions, and their figures never contradict each other."""

    def __init__(self, course: Course, entries: list[Appraisal] | None = None) -> None:
        self.course = course
        self.entries = entries or [Appraisal() for _ in course.positions]
        self._ways_in: list[dict[int, str]] = [{} for _ in course.positions]
        self._ways_out: list[set[int]] = [set() for _ in course.positions]
        for play in course.plays:
            self._ways_in[play.after][play.before] = play.move
            self._ways_out[play.before].add(play.after)
        if course.positions[course.end].won:
            self._note_win(course.end, ())
            self._note_shortest(course.end)

    def __getitem__(self, number: int) -> Appraisal:
        return self.entries[number]

    def learn(self, number: int, solution: Solution) -> None:
        if solution.status is Status.UNWINNABLE:
            self._note_loss(number)
        elif solution.status is Status.WINNABLE:
            along = positions_along(self.course.positions[number], solution.moves)
            for played, position in enumerate(along):
                if (met := self.course.numbers.get(position)) is not None:
                    self._note_win(met, solution.moves[played:])
            if solution.optimal:
                self._note_shortest(number)
            for parent, entry in enumerate(self.entries):
                if entry.optimal:
                    self._pass_on_shortest(parent)

    def _note_loss(self, number: int) -> None:
        """Whatever follows a lost position is lost."""
        if not self[number].is_lost:
            self[number].status = Status.UNWINNABLE
            for child in self._ways_out[number]:
                self._note_loss(child)

    def _note_win(self, number: int, line: Line) -> None:
        """Whatever leads to a winnable position is winnable, in one move more at most."""
        entry = self[number]
        if not entry.is_winnable or len(line) < len(entry.line):
            entry.status, entry.line = Status.WINNABLE, line
            for parent, move in self._ways_in[number].items():
                self._note_win(parent, (move, *line))

    def _note_shortest(self, number: int) -> None:
        self[number].optimal = True
        self._pass_on_shortest(number)

    def _pass_on_shortest(self, number: int) -> None:
        """One move saves one move at most, so a line that is one shorter is shortest too."""
        for child in self._ways_out[number]:
            entry = self[child]
            if entry.is_winnable and not entry.optimal and len(entry.line) < len(self[number].line):
                self._note_shortest(child)
