"""What one clear shows: how its guesses turned out, and whether its player stopped to choose."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from pyramid_engine.layout import Layout
from pyramid_engine.moves import Take, parse_move
from pyramid_engine.position import Position
from pyramid_engine.review.choices import Choice, choices_of
from pyramid_engine.review.course import Course
from pyramid_engine.review.lines import cards_taken

_ORDERS = 32
_TRUST = 0.7
"""How often one who knows the stock is taken to use it."""
_SAFE = 0.9
"""A move that is best in this share of orders is no guess."""
_FEWEST_CHOICES = 4


class Signs(NamedTuple):
    guesses: int = 0
    paid: int = 0
    """Guesses that were best as the stock really lay."""
    expected: float = 0
    """How many would be, for a player who cannot see it."""
    foresight: float = 0
    """The log of how much likelier that is for a player who can."""
    pause: float | None = None
    """Their time for a move that passed over a take, against the same kind of move otherwise."""


def signs_of(layout: Layout, log: Sequence[str], times_ms: Sequence[int]) -> Signs:
    """A job for a solver process."""
    course = Course(layout, log)
    choices = list(_fresh(choices_of(course)))
    trials = (_trial(each) for each in choices if not each.view.knows_stock)
    guesses = [(chance, paid) for chance, paid in filter(None, trials) if chance < _SAFE]
    return Signs(
        guesses=len(guesses),
        paid=sum(paid for _, paid in guesses),
        expected=sum(chance for chance, _ in guesses),
        foresight=sum(math.log(1 - _TRUST + _TRUST * paid / chance) for chance, paid in guesses),
        pause=_pause(course, choices, times_ms),
    )


def _fresh(choices: list[Choice]) -> Iterator[Choice]:
    """Drawing past the same pair again is the same choice."""
    passed: set[tuple[int, ...]] = set()
    for choice in choices:
        position, move = choice.position, choice.play.move
        on_offer = {tuple(cards_taken(position, take)) for take in _takes(position)}
        if cards_taken(position, move):
            yield choice
        elif on_offer - passed:
            passed |= on_offer
            yield choice


def _trial(choice: Choice) -> tuple[float, bool] | None:
    """The share of orders in which the move is best, and whether the real order is one."""
    from pyramid_engine.blind.weighing import Scales

    scales, played = Scales(choice.view, "suspicion"), parse_move(choice.play.move)
    moves = sorted(choice.position.legal_moves(), key=lambda move: move != played)
    stock = [card.value for card in choice.position.layout.deck[choice.play.seen :]]
    real = scales.regrets([stock], moves)
    if not len(real):
        return None
    # To an honest player the real order is just one more, so it is counted with the others.
    is_best = [regret == 0 for regret in scales.regrets(scales.imagine(_ORDERS), moves)[:, 0]]
    paid = bool(real[0, 0] == 0)
    return float(sum(is_best) + 1) / (len(is_best) + 1), paid


def _pause(course: Course, choices: list[Choice], times_ms: Sequence[int]) -> float | None:
    gaps = [later - earlier for earlier, later in pairwise([0, *times_ms])]
    plain: dict[bool, list[int]] = {False: [], True: []}
    for play in course.plays[1:]:
        if set(_takes(course.positions[play.before])) <= {play.move}:
            plain[_is_take(play.move)].append(gaps[play.step])
    ratios = [
        gaps[each.play.step] / max(1, median(usual))
        for each in choices
        if each.play.step and set(_takes(each.position)) - {each.play.move}
        if (usual := plain[_is_take(each.play.move)])
    ]
    return median(ratios) if len(ratios) >= _FEWEST_CHOICES else None


def _takes(position: Position) -> list[str]:
    return [str(move) for move in position.legal_moves() if isinstance(move, Take)]


def _is_take(move: str) -> bool:
    return isinstance(parse_move(move), Take)
