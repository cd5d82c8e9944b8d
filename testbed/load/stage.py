"""Players, sessions and running races, written straight to the database to save minutes."""

import copy
import random
import secrets
from datetime import timedelta
from functools import cache

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.utils import timezone

from dailies import schedule
from dailies.attempts import start_daily
from games.boards.periods import today
from games.deals import dealing
from games.live import play_moves
from games.models import Deal, Game
from players.guests import create_guest
from players.models import Player
from practice.new_games import start_practice
from pyramid_engine.layout import Layout
from pyramid_engine.solver.pool import Priority
from pyramid_engine.variants import CLASSIC
from races.models import Race, Racer
from testbed.load.seats import LOOK_THROUGH_THE_STOCK, RACERS, Seat

_LIMIT_S = 600


@transaction.atomic
def racers(count: int) -> list[Seat]:
    seats = []
    for number in range(count // RACERS):
        deal = _copy_of(_solved_deals()[number % len(_solved_deals())])
        race = Race.objects.create(
            variant=deal.variant, deal=deal, limit_s=_LIMIT_S, starts_at=timezone.now()
        )
        for _ in range(RACERS):
            game = Game.objects.create(
                player=create_guest(),
                deal=deal,
                mode="race",
                competes=True,
                first_attempt=True,
                started_at=race.starts_at,
                deadline=timezone.now() + timedelta(seconds=_LIMIT_S),
            )
            Racer.objects.create(race=race, player=game.player, game=game)
            moves = LOOK_THROUGH_THE_STOCK + deal.line.split()
            seats.append(Seat(_cookie(game.player), game.id, race.code, moves))
    return seats


def learners(count: int) -> list[Seat]:
    """Practice games on deals that are not solved yet, so that each hint is real work."""
    seats = []
    for _ in range(count):
        layout = Layout.from_seed(CLASSIC, secrets.token_hex(8))
        game = start_practice(create_guest(), dealing.pasted_deal(layout))
        seats.append(Seat(_cookie(game.player), game.id, None, ["d"] * 24))
    return seats


def daily_players(count: int, moves_left: int = 0) -> list[Seat]:
    """First attempts at today's daily, played to the win or nearly."""
    daily = schedule.get_daily(CLASSIC, today())
    line = daily.deal.line.split()
    played = line[: len(line) - moves_left]
    seats = []
    for _ in range(count):
        pace_ms = random.randrange(1000, 3000)
        with transaction.atomic():
            began = timezone.now() - timedelta(milliseconds=pace_ms * len(played))
            game = start_daily(create_guest(), daily)
            Game.objects.filter(pk=game.pk).update(started_at=began)
            play_moves(game, played, [pace_ms * seq for seq in range(1, len(played) + 1)])
            seats.append(Seat(_cookie(game.player), game.id, None, line))
    return seats


@cache
def _solved_deals() -> list[Deal]:
    return [dealing.find_winnable(CLASSIC, "race", Priority.DEAL) for _ in range(8)]


def _copy_of(deal: Deal) -> Deal:
    """With its par and difficulty, which a race's deal has before anyone plays it."""
    twin = copy.copy(deal)
    twin.save()
    return twin


def _cookie(player: Player) -> str:
    session = SessionStore()
    session[SESSION_KEY] = str(player.pk)
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[HASH_SESSION_KEY] = player.get_session_auth_hash()
    session.create()
    return f"{settings.SESSION_COOKIE_NAME}={session.session_key}"
