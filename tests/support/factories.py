"""Rows for tests, made from the reference deals so that none waits for the solver."""

import json
from pathlib import Path

from django.utils import timezone

from dailies import schedule
from dailies.attempts import start_daily
from games.deals import dealing
from games.live import play_moves
from players.guests import create_guest
from players.models import Player
from pyramid_engine.layout import Layout
from pyramid_engine.solver.verdicts import Assessment, Difficulty, Solution, Status
from pyramid_engine.variants import VARIANTS

_DEALS = (Path(__file__).parent.parent / "data" / "deals.jsonl").read_text().splitlines()
PASSWORD = "seven rows of cards"


def winnable(variant="classic", index=0):
    """The seed and a winning line of one of the reference deals."""
    deals = [d for d in map(json.loads, _DEALS) if d["variant"] == variant and d["line"]]
    deal = deals[index % len(deals)]
    return deal["seed"], deal["line"].split()


def make_account(name, **fields):
    return Player.objects.create_user(name, PASSWORD, **fields)


def make_guest():
    return create_guest()


def _solved_deal(variant, purpose, index):
    seed, line = winnable(variant, index)
    deal = dealing.unsaved_deal(Layout.from_seed(VARIANTS[variant], seed), purpose, seed)
    solution = Solution(Status.WINNABLE, tuple(line), optimal=variant != "double")
    dealing.note_assessment(deal, Assessment(solution, 0.2, Difficulty.MEDIUM))
    return deal


def make_deal(variant="classic", purpose="practice", index=0, spare=False):
    """With `spare`, it is what the next race or winnable practice game is dealt."""
    deal = _solved_deal(variant, purpose, index)
    deal.spare = spare
    return dealing.save_deal(deal)


def make_daily(variant="classic", day=None, index=0):
    deal = _solved_deal(variant, "daily", index)
    return schedule.store_daily(deal, day or timezone.now().date())


def win(game, time_ms=60_000, wasted_moves=0):
    """Clear an unplayed game by its deal's line, after some draws that are undone."""
    moves = ["d", "u"] * wasted_moves + game.deal.line.split()
    times = [time_ms * number // len(moves) for number in range(1, len(moves) + 1)]
    return play_moves(game, moves, times)


def win_daily(player, daily, **how):
    return win(start_daily(player, daily), **how)
