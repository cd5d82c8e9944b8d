"""How long a computer player takes over a move, and when it gives up. It goes by its view alone."""

from random import Random

from django.conf import settings

from pyramid_engine.blind.levels import Level
from pyramid_engine.blind.view import View
from pyramid_engine.moves import Move, Take
from pyramid_engine.playthrough import Playthrough

USUAL_PACE_MS = {Level.NOVICE: 2400, Level.CAREFUL: 1900, Level.EXPERT: 1500}
"""A pace is the mean time for a move, over a game."""

# In paces.
_TO_DRAW = 0.65
_TO_TAKE = 1.0
_TO_CHOOSE = 0.8
_TO_LOOK_OVER_THE_DEAL = 1.5
_TO_GIVE_UP = 2.0

_SPREAD = 0.35


def is_lost(game: Playthrough) -> bool:
    """Its player can see that nothing more can be taken. It has one try, so it gives up."""
    return View.of(game.position, game.seen).is_dead_end


def pause_ms(game: Playthrough, move: Move | None, pace_ms: int, dice: Random) -> int:
    """Before this move, or before giving up. It is never so short that a clear would be held."""
    paces = _paces(game, move) * dice.lognormvariate(-(_SPREAD**2) / 2, _SPREAD)
    shortest: int = settings.PYRAMID_MIN_MS_PER_MOVE + 1  # The log rounds its times.
    return max(round(pace_ms * paces), shortest)


def _paces(game: Playthrough, move: Move | None) -> float:
    if move is None:
        return _TO_GIVE_UP
    on_offer = [each for each in game.position.legal_moves() if isinstance(each, Take)]
    is_king = isinstance(move, Take) and len(move.places) == 1
    passes_over_a_take = not is_king and any(each != move for each in on_offer)
    return (
        (_TO_TAKE if isinstance(move, Take) else _TO_DRAW)
        + (_TO_CHOOSE if passes_over_a_take else 0)
        + (0 if game.log else _TO_LOOK_OVER_THE_DEAL)
    )
