"""The rival that suits a player: the level and the pace of their own recent games."""

from itertools import pairwise
from statistics import median
from typing import NamedTuple

from games.models import Game
from games.timed_moves import TimedMove, logs_of
from games.verdicts import Reason, having
from players.models import Player
from pyramid_engine.blind.levels import Level
from pyramid_engine.moves import Action
from races.rivals.pace import USUAL_PACE_MS

QUICKEST_PACE_MS = 600
SLOWEST_PACE_MS = 6000

_GAMES = 10
_FEWEST_MOVES = 10
_A_BREAK_MS = 20_000
"""A longer pause was not spent on the game."""
_CLEAN_CLEARS_OF_AN_EXPERT = 3
_TAKING_BACK = {str(Action.UNDO), str(Action.REWIND)}


class Character(NamedTuple):
    level: Level
    pace_ms: int


def character_like(player: Player) -> Character:
    played = player.games.filter(~having({Reason.HEAD_START}), move_count__gte=_FEWEST_MOVES)
    games = list(played.order_by("-created_at")[:_GAMES])
    logs = logs_of(games)
    level = _level_of([(game, logs[game.pk]) for game in games if game.is_over])
    paces = [_pace_of(logs[game.pk]) for game in games]
    pace_ms = round(median(paces)) if paces else USUAL_PACE_MS[level]
    return Character(level, min(max(pace_ms, QUICKEST_PACE_MS), SLOWEST_PACE_MS))


def _level_of(finished: list[tuple[Game, list[TimedMove]]]) -> Level:
    clears = [log for game, log in finished if game.is_won and game.verdict.is_earned]
    clean = sum(_TAKING_BACK.isdisjoint(entry.move for entry in log) for log in clears)
    if clean >= max(_CLEAN_CLEARS_OF_AN_EXPERT, 0.7 * len(finished)):
        return Level.EXPERT
    return Level.CAREFUL if clears and 2 * len(clears) >= len(finished) else Level.NOVICE


def _pace_of(log: list[TimedMove]) -> float:
    pauses = [later.at_ms - earlier.at_ms for earlier, later in pairwise(log)]
    spent = [pause for pause in pauses if pause < _A_BREAK_MS]
    return sum(spent) / len(spent) if spent else SLOWEST_PACE_MS
