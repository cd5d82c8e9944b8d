"""The moves that lost the deal or lengthened it, and what would have been better."""

from contextlib import suppress
from dataclasses import dataclass

from pyramid_engine.errors import IllegalMoveError
from pyramid_engine.moves import Take, parse_move
from pyramid_engine.position import Position
from pyramid_engine.review.course import Play
from pyramid_engine.review.ledger import Ledger
from pyramid_engine.review.lines import Line, positions_along

MOST_WASTEFUL = 3
MOST_UNDONE_LOSSES = 2
LEAST_UNPROVED_WASTE = 4
"""Two searches that prove nothing can differ by a few moves through luck alone."""


@dataclass(frozen=True)
class Mistake:
    play: Play
    position: Position
    """Before the move."""
    line: Line
    """A win from there. It begins with `better`."""
    better: Line
    cost: int | None
    """The moves wasted, or None if the deal was lost."""
    is_proved: bool = True
    was_undone: bool = False


def find_mistakes(ledger: Ledger) -> list[Mistake]:
    """The move that lost the deal, then losses that were taken back, then the most wasteful."""
    course = ledger.course
    in_force = {(play.before, play.after) for play in course.in_force}
    losses = [play for play in course.in_force if _loses(ledger, play)]
    undone: dict[tuple[int, int], Play] = {}
    for play in course.plays:
        if _loses(ledger, play) and (play.before, play.after) not in in_force:
            undone.setdefault((play.before, play.after), play)
    wasteful = sorted(
        (play for play in course.in_force if _waste(ledger, play)),
        key=lambda play: -_waste(ledger, play),
    )
    return [
        *(_mistake(ledger, play) for play in losses),
        *(_mistake(ledger, p, was_undone=True) for p in [*undone.values()][:MOST_UNDONE_LOSSES]),
        *(_mistake(ledger, play) for play in wasteful[:MOST_WASTEFUL]),
    ]


def cards_taken(position: Position, move: str) -> list[int]:
    """Their deck indexes: none for a draw or a redeal."""
    parsed = parse_move(move)
    places = parsed.places if isinstance(parsed, Take) else ()
    return [index for place in places if (index := position.free_index(place)) is not None]


def _loses(ledger: Ledger, play: Play) -> bool:
    return ledger[play.before].is_winnable and ledger[play.after].is_lost


def _waste(ledger: Ledger, play: Play) -> int:
    before, after = ledger[play.before], ledger[play.after]
    if not after.is_winnable:
        return 0
    waste = 1 + len(after.line) - len(before.line)
    return waste if after.optimal or waste >= LEAST_UNPROVED_WASTE else 0


def _mistake(ledger: Ledger, play: Play, *, was_undone: bool = False) -> Mistake:
    before, after = ledger[play.before], ledger[play.after]
    position = ledger.course.positions[play.before]
    line, length = _point_first(position, before.line, play.move)
    cost = None if after.is_lost else _waste(ledger, play)
    is_proved = after.is_lost or (before.optimal and after.optimal)
    return Mistake(play, position, line, line[:length], cost, is_proved, was_undone)


def _point_first(position: Position, line: Line, played: str) -> tuple[Line, int]:
    """Reorder a line so that it parts from the move played at once, and say how many moves do so.

    A line may open with takes in the pyramid that would have kept, and naming those would not tell
    the player what went wrong.
    """
    size = position.layout.variant.pyramid_size
    spent = set(cards_taken(position, played))
    point = 0
    for before, move in zip(positions_along(position, line), line[:-1], strict=False):
        cards = cards_taken(before, move)
        if not cards or max(cards) >= size or spent.intersection(cards):
            break
        point += 1
    for at in reversed(range(point)):
        put_off = (*line[:at], *line[at + 1 : point + 1], line[at], *line[point + 1 :])
        with suppress(IllegalMoveError):
            positions_along(position, put_off)
            line, point = put_off, point - 1
    return line, point + 1
