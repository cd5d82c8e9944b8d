"""A game's accuracy and luck, each from 0 to 100."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from pyramid_engine.blind.stakes import LOSS
from pyramid_engine.review.judgements import Judgement

FEWEST_CHOICES = 3
HALVING_REGRET = 3
"""The average regret at which accuracy is 50."""


def accuracy_of(judgements: Sequence[Judgement]) -> int | None:
    regrets = [each.regret for each in judgements if each.regret is not None]
    if len(regrets) < FEWEST_CHOICES:
        return None
    return round(100 / (1 + fmean(regrets) / HALVING_REGRET))


def luck_of(judgements: Sequence[Judgement]) -> int | None:
    """How often the same guesses would have cost more in other orders of the unseen cards.

    Ties count half, so 50 is average luck, however well the game was played.
    """
    guesses = [each for each in judgements if each.hindsight and each.trials.glance.rows]
    if not guesses:
        return None
    chances = {0: 1.0}
    for guess in guesses:
        chances = _plus(chances, guess.trials.glance.regrets)
    cost = sum(map(_cost_as_glanced, guesses))
    worse = sum(chance for total, chance in chances.items() if total > cost)
    return round(100 * (worse + chances.get(cost, 0) / 2))


def _cost_as_glanced(guess: Judgement) -> int:
    """By the same rough search as the other orders, unless that is wrong about a loss."""
    rough = guess.trials.as_it_lay
    return guess.cost if rough is None or LOSS in (rough, guess.cost) else rough


def _plus(chances: dict[int, float], samples: Sequence[int]) -> dict[int, float]:
    """The chance of each total, once one of the samples is added."""
    totals: dict[int, float] = {}
    for sample, count in Counter(samples).items():
        for total, chance in chances.items():
            totals[total + sample] = totals.get(total + sample, 0) + chance * count / len(samples)
    return totals
