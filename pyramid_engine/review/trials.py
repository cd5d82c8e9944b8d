"""Trying a choice's moves in other orders of the cards that its player had not seen.

Every choice gets a glance. One that looks poor, or that turned out badly, then gets a closer look:
a wider search, in fresh orders, so that a fluke of the glance condemns nothing.
"""

from dataclasses import dataclass, field
from statistics import fmean
from typing import Literal, TypedDict

from pyramid_engine.blind.stakes import LOSS, margin
from pyramid_engine.moves import parse_move
from pyramid_engine.review.choices import Choice

POOR = 3
"""The average regret of a poor move: three moves, or one deal lost in twenty."""
SURE = 2
"""In standard errors."""

_ORDERS_A_ROUND = 12
_ORDERS_A_GLANCE, _MOST_GLANCE_ROUNDS = 20, 8
_FEWEST_CLOSER_ORDERS, _MOST_CLOSER_ORDERS, _MOST_CLOSER_ROUNDS = 36, 96, 24
_CLOSER_WIDTH = 128
_CONTENDERS = 2


class Odds(TypedDict):
    """The move played against the best other, over the orders in which a win was found."""

    code: Literal["odds"]
    unseen: int
    orders: int
    played_loses: int
    other_loses: int
    extra_moves: float
    """On average, where both win."""
    risks_the_deal: bool
    """Whether losses make up more of its regret than extra moves do."""


@dataclass
class Tally:
    """Regrets: a row for each order in which some move wins, and a column for each move."""

    moves: list[str] = field(default_factory=list)
    """The move played comes first."""
    rows: list[list[int]] = field(default_factory=list)
    rounds: int = 0

    @property
    def others(self) -> list[str]:
        """The best first."""
        return sorted(self.moves[1:], key=lambda move: sum(self._column(move)))

    @property
    def regrets(self) -> list[int]:
        """Those of the move played."""
        return self._column(self.moves[0])

    @property
    def gap(self) -> float:
        """How far the move played is behind the best other, on average."""
        return fmean(self._gaps()) if self.rows else 0

    @property
    def doubt(self) -> float:
        return SURE * margin(self._gaps())

    def odds(self, unseen: int) -> Odds:
        played, other = self.regrets, self._column(self.others[0])
        both_win = [a - b for a, b in zip(played, other, strict=True) if max(a, b) < LOSS]
        return Odds(
            code="odds",
            unseen=unseen,
            orders=len(self.rows),
            played_loses=played.count(LOSS),
            other_loses=other.count(LOSS),
            extra_moves=round(fmean(both_win or [0]), 1),
            risks_the_deal=LOSS * (played.count(LOSS) - other.count(LOSS)) > max(0, sum(both_win)),
        )

    def _gaps(self) -> list[int]:
        return [a - b for a, b in zip(self.regrets, self._column(self.others[0]), strict=True)]

    def _column(self, move: str) -> list[int]:
        at = self.moves.index(move)
        return [row[at] for row in self.rows]


@dataclass
class Trials:
    glance: Tally = field(default_factory=Tally)
    closer: Tally = field(default_factory=Tally)
    as_it_lay: int | None = None
    """The regret that the glance's search finds in the real order."""

    @property
    def needs_glance(self) -> bool:
        glance = self.glance
        return len(glance.rows) < _ORDERS_A_GLANCE and glance.rounds < _MOST_GLANCE_ROUNDS

    @property
    def needs_closer_look(self) -> bool:
        closer = self.closer
        if len(closer.rows) >= _MOST_CLOSER_ORDERS or closer.rounds >= _MOST_CLOSER_ROUNDS:
            return False
        return len(closer.rows) < _FEWEST_CLOSER_ORDERS or closer.gap - closer.doubt < POOR

    def glance_further(self, choice: Choice) -> None:
        from pyramid_engine.blind.weighing import QUICK_WIDTH, Scales

        if not self.glance.rounds:
            legal = [str(move) for move in choice.position.legal_moves()]
            self.glance.moves = sorted(legal, key=lambda move: move != choice.play.move)
            stock = [card.value for card in choice.position.layout.deck[choice.play.seen :]]
            real = Scales(choice.view, "").regrets([stock], [*map(parse_move, self.glance.moves)])
            self.as_it_lay = int(real[0, 0]) if len(real) else None
        _run_round(self.glance, choice, QUICK_WIDTH)

    def look_closer(self, choice: Choice) -> None:
        self.closer.moves = [choice.play.move, *self.glance.others[:_CONTENDERS]]
        _run_round(self.closer, choice, _CLOSER_WIDTH)


def _run_round(tally: Tally, choice: Choice, width: int) -> None:
    from pyramid_engine.blind.weighing import Scales

    scales = Scales(choice.view, f"review {width} {tally.rounds}", width)
    moves = [parse_move(move) for move in tally.moves]
    tally.rows += scales.regrets(scales.imagine(_ORDERS_A_ROUND), moves).tolist()
    tally.rounds += 1
