"""Whole games by a computer player. Numba is imported only when the expert plays."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

from pyramid_engine.blind.habits import careful_move, novice_move
from pyramid_engine.blind.levels import Level
from pyramid_engine.blind.view import View
from pyramid_engine.layout import Layout
from pyramid_engine.moves import Move
from pyramid_engine.playthrough import Playthrough


@dataclass(frozen=True, slots=True)
class Played:
    moves: tuple[str, ...]
    """From the deal."""
    won: bool
    is_over: bool
    """Won, or no legal move is left."""


def choose(view: View, level: Level) -> tuple[Move, ...]:
    """The next move, or several that are planned together. The view must have a legal move."""
    if level is Level.EXPERT:
        from pyramid_engine.blind.expert import expert_moves

        return expert_moves(view)
    return (careful_move(view) if level is Level.CAREFUL else novice_move(view),)


def autoplay(layout: Layout, level: Level) -> Played:
    """One try, with no undo, until the deal is won or no legal move is left."""
    return play_further(layout, level, (), math.inf)


def play_further(
    layout: Layout, level: Level, moves: Sequence[str], pause_after_s: float
) -> Played:
    """Go on from the moves that an earlier call gave. Where it pauses does not change the game."""
    pause_at = time.monotonic() + pause_after_s
    game = Playthrough.replay(layout, moves)
    while game.position.legal_moves():
        for move in choose(View.of(game.position, game.seen), Level(level)):
            game.play(move)
        if time.monotonic() >= pause_at:
            break
    return Played(tuple(map(str, game.log)), game.position.won, not game.position.legal_moves())
