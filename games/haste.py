"""Clears that came faster than a person plays. Asked once, at the win: the setting may change."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from django.conf import settings

from games.timed_moves import TimedMove
from pyramid_engine.moves import Action

_MOST_BUNCHED = 0.75
"""A dropped connection's backlog arrives at once too, but is only a part of its game."""

_TAKING_BACK = (Action.UNDO, Action.REWIND)
_TURNING = (Action.DRAW, Action.REDEAL)


def is_too_fast(log: Sequence[TimedMove]) -> bool:
    """Of a whole winning log: on average, or in bursts between waits."""
    limit: int = settings.PYRAMID_MIN_MS_PER_MOVE
    gaps = (later - earlier for earlier, later in pairwise([0, *(each.at_ms for each in log)]))
    moves = [
        (each.move, gap < limit)
        for each, gap in zip(log, gaps, strict=True)
        if each.move not in _TAKING_BACK
    ]
    # People do tap the stock that fast, so the takes must be bunched as well.
    bunched = min(
        fmean(is_bunched for _, is_bunched in moves),
        fmean(is_bunched for move, is_bunched in moves if move not in _TURNING),
    )
    return log[-1].at_ms < limit * len(moves) or bunched > _MOST_BUNCHED
