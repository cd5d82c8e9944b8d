"""Games that go wrong, for the tests of hints and reviews."""

import json
from functools import cache
from pathlib import Path

from games import ending
from games.live import play_moves
from practice.new_games import start_practice
from pyramid_engine.position import Position
from pyramid_engine.solver import tasks
from pyramid_engine.solver.verdicts import Goal, Status

_DEALS = (Path(__file__).parent.parent / "data" / "deals.jsonl").read_text().splitlines()


def lost_seed(variant="classic"):
    """The seed of a reference deal that cannot be won."""
    deals = map(json.loads, _DEALS)
    return next(d["seed"] for d in deals if (d["variant"], d["status"]) == (variant, "unwinnable"))


@cache
def throw_away(layout):
    """Only draw and redeal until stuck. Gives the moves, and the index of the one that lost."""
    position, moves, fatal = Position.dealt(layout), [], None
    while turns := [move for move in position.legal_moves() if move in ("d", "r")]:
        position = position.play(turns[0])
        if fatal is None and tasks.solve(position, Goal.ANY, 60).status is Status.UNWINNABLE:
            fatal = len(moves)
        moves.append(str(turns[0]))
    return moves, fatal


def play_carelessly(layout):
    """Take whatever can be taken, until the game is won or stuck."""
    position, moves = Position.dealt(layout), []
    while legal := position.legal_moves():
        position = position.play(legal[0])
        moves.append(str(legal[0]))
    return moves


def resigned_game(player, deal, moves):
    """A practice game of these moves, given up unless they win."""
    game = start_practice(player, deal)
    play_moves(game, moves, [1000 * at for at in range(len(moves))])
    return ending.resign(game.id)
