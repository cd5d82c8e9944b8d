"""Regret: what a move gives up against the best, on one scale for losing and winning slowly."""

import math
from collections.abc import Sequence

LOSS = 60
"""What a loss costs, in moves beyond the best win."""


def margin(gaps: Sequence[int]) -> float:
    """The standard error of their mean, allowing for a rare loss that has not yet shown."""
    count = len(gaps)
    variance = (count * sum(gap * gap for gap in gaps) - sum(gaps) ** 2) / count**2
    return math.sqrt(variance / count + (LOSS / 2 / count) ** 2)
