"""Players, sessions and running races, written straight to the database to save minutes."""

import copy
import secrets
from dataclasses import dataclass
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

RACERS = 4
_LIMIT_S = 600
_LOOK_THROUGH_THE_STOCK = ["d"] * 24 + ["x"]


@dataclass(frozen=True)
class Seat:
    cookie: str
    game_id: str
    race_code: str | None
    moves: list[str]
    """A look through the stock, a rewind, and then a winning line."""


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
            moves = _LOOK_THROUGH_THE_STOCK + deal.line.split()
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


def fill_todays_board(results: int) -> None:
    daily = schedule.get_daily(CLASSIC, today())
    line = daily.deal.line.split()
    for number in range(results):
        game = start_daily(create_guest(), daily)
        play_moves(game, line, [(1000 + number) * seq for seq in range(1, len(line) + 1)])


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
