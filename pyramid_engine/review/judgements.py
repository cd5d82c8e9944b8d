"""A choice judged by what could be known then, beside what came of it."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from pyramid_engine.blind.stakes import LOSS
from pyramid_engine.blind.view import View
from pyramid_engine.moves import parse_move
from pyramid_engine.review.choices import Choice
from pyramid_engine.review.hindsight import Hindsight, hindsight_of
from pyramid_engine.review.ledger import Ledger
from pyramid_engine.review.lines import Line, cards_taken, point_first, would_keep
from pyramid_engine.review.tips import Tip, tip_for
from pyramid_engine.review.trials import POOR, Trials

_FEWEST_ORDERS = 12
_LONGEST_ADVICE = 4


class Grade(StrEnum):
    SOUND = "sound"
    UNLUCKY = "unlucky"
    """Sound, and it turned out badly."""
    SLIP = "slip"
    """Behind the best move, but by too little to be poor."""
    MISTAKE = "mistake"
    LUCKY = "lucky"
    """Poor, and it worked."""
    UNCLEAR = "unclear"


POOR_GRADES = frozenset({Grade.MISTAKE, Grade.LUCKY})
FAULTS = POOR_GRADES | {Grade.SLIP}


@dataclass(frozen=True, eq=False)
class Judgement:
    choice: Choice
    ledger: Ledger
    trials: Trials
    """Empty where the stock was known."""

    @cached_property
    def hindsight(self) -> Hindsight | None:
        return hindsight_of(self.ledger, self.choice.play)

    @property
    def lost_the_deal(self) -> bool:
        return bool(self.hindsight and self.hindsight.lost_the_deal)

    @property
    def cost(self) -> int:
        """In hindsight, on the scale of regrets."""
        return self.hindsight.regret if self.hindsight else 0

    @cached_property
    def regret(self) -> float | None:
        """What the move gave up, for all that its player could tell; or None if nobody can say."""
        if self.choice.view.knows_stock:
            return self.hindsight.regret if self.hindsight else None
        if self.choice.shortage and (self.lost_the_deal or self.trials.glance.rows):
            return LOSS
        tallies = (self.trials.closer, self.trials.glance)
        return next((max(0, t.gap) for t in tallies if len(t.rows) >= _FEWEST_ORDERS), None)

    @cached_property
    def grade(self) -> Grade:
        regret, doubt = self.regret, self._doubt()
        if regret is None or doubt is None or POOR <= regret <= doubt:
            return Grade.UNCLEAR
        if regret <= doubt:
            return Grade.UNLUCKY if self.cost else Grade.SOUND
        if regret < POOR:
            return Grade.SLIP
        return Grade.LUCKY if self.hindsight and self.cost < POOR else Grade.MISTAKE

    @property
    def is_told_in_hindsight(self) -> bool:
        """Whether `other_way` comes from the solver, which knows the stock."""
        return self.grade not in FAULTS or not self.trials.glance.rows

    @cached_property
    def other_way(self) -> tuple[Line, int]:
        """A line without the move played, and how many of its moves make the point."""
        play = self.choice.play
        line = self.ledger[play.before].line if self.is_told_in_hindsight else self._blind_line()
        return point_first(self.choice.position, line, play.move)

    @cached_property
    def tip(self) -> Tip:
        line, told = self.other_way
        return tip_for(self.choice, line[:told])

    def _doubt(self) -> float | None:
        if self.choice.view.knows_stock or self.choice.shortage:
            return 0
        closer = self.trials.closer
        return closer.doubt if len(closer.rows) >= _FEWEST_ORDERS else None

    def _blind_line(self) -> Line:
        """The best move. If it only prepares another, the expert's next moves follow it."""
        from pyramid_engine.blind.expert import expert_moves

        position, play = self.choice.position, self.choice.play
        tally = self.trials.closer if self.trials.closer.rows else self.trials.glance
        line, spent = [tally.others[0]], cards_taken(position, play.move)
        while would_keep(position, line[-1], spent):
            position = position.play(parse_move(line[-1]))
            if len(line) == _LONGEST_ADVICE or not position.legal_moves():
                return tuple(line[:1])
            line.append(str(expert_moves(View.of(position, play.seen))[0]))
        return tuple(line[:1] if line[-1] == play.move else line)
