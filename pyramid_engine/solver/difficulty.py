"""Difficulty, from how often simple players win a deal."""

from pyramid_engine.solver.verdicts import Difficulty

GAMES = 1000
"""How many games measure a deal."""

FAIR_WIN_RATE = 0.02
"""Below this, a win hangs on a lucky guess, and the deal is never chosen for anyone."""

_LOWEST_WIN_RATE = {
    Difficulty.GENTLE: 0.6,
    Difficulty.EASY: 0.35,
    Difficulty.MEDIUM: 0.18,
    Difficulty.TRICKY: 0.07,
    Difficulty.HARD: 0.0,
}


def difficulty_of(win_rate: float) -> Difficulty:
    """The level of a winnable deal."""
    return next(level for level, lowest in _LOWEST_WIN_RATE.items() if win_rate >= lowest)
