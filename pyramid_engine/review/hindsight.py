"""What a move came to, with the stock as it lay."""

from dataclasses import dataclass

from pyramid_engine.blind.stakes import LOSS
from pyramid_engine.review.course import Play
from pyramid_engine.review.ledger import Ledger

LEAST_UNPROVED_WASTE = 4
"""Two searches that prove nothing can differ by a few moves through luck alone."""


@dataclass(frozen=True)
class Hindsight:
    lost_the_deal: bool
    waste: int = 0
    """The moves that it added to the shortest win."""

    @property
    def regret(self) -> int:
        return LOSS if self.lost_the_deal else min(self.waste, LOSS)


def hindsight_of(ledger: Ledger, play: Play) -> Hindsight | None:
    """None if the deal was lost already, or if either position is undecided."""
    before, after = ledger[play.before], ledger[play.after]
    if before.is_winnable and after.is_lost:
        return Hindsight(lost_the_deal=True)
    if not after.is_winnable:
        return None
    waste = 1 + len(after.line) - len(before.line)
    return Hindsight(False, waste if after.optimal or waste >= LEAST_UNPROVED_WASTE else 0)
