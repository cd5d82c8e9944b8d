"""The ghost's progress against time, and how much of it a player may have yet."""

from bisect import bisect_right
from typing import NamedTuple

from django.utils import timezone

from games.models import Game
from games.timed_moves import log_of, positions_of
from ghosts.models import Challenge

LOOKAHEAD_MS = 5000
"""Enough to hide the network. The whole trail at once would give away the order of a clear."""


class Footprint(NamedTuple):
    at_ms: int
    taken: int
    """A bit for each cleared pyramid place."""
    pass_number: int


def footprints_of(game: Game) -> list[Footprint]:
    """The deal, and then each moment at which the game's outline or pass changed."""
    whole = (1 << game.deal.rules.pyramid_size) - 1
    steps = [Footprint(0, 0, 1)]
    for at_ms, position in positions_of(game.deal.layout, log_of(game)):
        step = Footprint(at_ms, whole ^ position.pyramid, position.pass_number)
        if step[1:] != steps[-1][1:]:
            steps.append(step)
    return steps


def played_ms(game: Game) -> int:
    """The game's clock: stopped if it is over, and at zero until its cards are dealt."""
    if game.time_ms is not None:
        return game.time_ms
    if game.started_at is None:
        return 0
    stopped = game.finished_at or timezone.now()
    return max(0, round((stopped - game.started_at).total_seconds() * 1000))


def window(attempt: Game, challenge: Challenge) -> dict[str, object]:
    """Where the ghost stands on the attempt's clock, and its steps in the next few seconds."""
    steps = [Footprint(*step) for step in challenge.steps]
    elapsed_ms = played_ms(attempt)
    horizon_ms = elapsed_ms + LOOKAHEAD_MS
    current, last = (
        bisect_right(steps, moment, key=lambda step: step.at_ms)
        for moment in (elapsed_ms, horizon_ms)
    )
    ghost = challenge.game
    ended_ms = max(played_ms(ghost), steps[-1].at_ms)
    end = {"at_ms": ended_ms, "status": ghost.status, "is_timed": challenge.verdict.is_timed}
    return {
        "elapsed_ms": elapsed_ms,
        "until_ms": horizon_ms,
        "steps": [step._asdict() for step in steps[current - 1 : last]],
        "end": end if ended_ms <= horizon_ms else None,
    }
