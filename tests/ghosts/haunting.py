"""Challenges and attempts for tests, made by the product's own actions."""

from datetime import timedelta

from django.db.models import F

from games import ending
from games.live import play_moves
from games.models import Game
from ghosts.challenges import challenge_from, start_attempt
from practice.new_games import start_practice
from tests.support.factories import make_deal, win


def wind_on(game, ms):
    """Make it so that the game was played this much earlier."""
    by = timedelta(milliseconds=ms)
    fields = ("created_at", "started_at", "finished_at")
    Game.objects.filter(pk=game.pk).update(**{field: F(field) - by for field in fields})
    game.refresh_from_db()
    return game


def play(game, time_ms=60_000, **how):
    """Clear the game, so that it has just ended."""
    return wind_on(win(game, time_ms, **how), time_ms)


def give_up(game, after_moves=0):
    moves = game.deal.line.split()[:after_moves]
    play_moves(game, moves, [0] * len(moves))
    return ending.resign(game.pk)


def practice(player, variant="classic"):
    return start_practice(player, make_deal(variant))


def make_challenge(maker, time_ms=60_000, variant="classic"):
    return challenge_from(maker, play(practice(maker, variant), time_ms))


def attempt(player, challenge):
    return start_attempt(player, challenge)
