"""The moves of a game that are worth judging, each with what its player knew."""

from dataclasses import dataclass
from functools import cached_property

from pyramid_engine.blind.habits import is_pyramid_king
from pyramid_engine.blind.view import View
from pyramid_engine.counting import Shortage, find_shortage
from pyramid_engine.moves import parse_move
from pyramid_engine.position import Position
from pyramid_engine.review.course import Course, Play

MOST_CHOICES = 200


@dataclass(frozen=True)
class Choice:
    play: Play
    position: Position
    """Before the move, with the stock as it really lay."""
    was_undone: bool = False

    @cached_property
    def view(self) -> View:
        return View.of(self.position, self.play.seen)

    @cached_property
    def shortage(self) -> Shortage | None:
        """The loss that counting proves after the move."""
        return find_shortage(self.position.play(parse_move(self.play.move)))


def choices_of(course: Course) -> list[Choice]:
    """Those that were taken back come last. A move made again from one position counts once."""
    distinct: dict[tuple[int, int], Choice] = {}
    in_force = set(course.in_force)
    for play in [*course.in_force, *course.plays]:
        position, way = course.positions[play.before], (play.before, play.after)
        if way not in distinct and play not in course.looks and _is_choice(position, play.move):
            distinct[way] = Choice(play, position, was_undone=play not in in_force)
            if len(distinct) == MOST_CHOICES:
                break
    return list(distinct.values())


def _is_choice(position: Position, move: str) -> bool:
    return (
        len(position.legal_moves()) > 1
        and not is_pyramid_king(parse_move(move))
        and not find_shortage(position)
    )
