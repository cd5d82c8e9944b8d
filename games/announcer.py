"""Announces this process's wins: all that are waiting at once, as the writer commits moves."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from itertools import islice

from games import contests, ending
from games.models import Game
from pyramid_web import background, metrics
from pyramid_web.background import in_database_queue

_BATCH = 100
_WORTH_A_TRANSACTION = 10
_GATHERING_S = 0.25

_waiting: dict[str, tuple[str, asyncio.Future[Game]]] = {}
"""By game id: its mode, and what its sockets await."""
_has_work = asyncio.Event()


async def announce(game: Game) -> Game:
    """Gives the game as it is, once its contest has heard."""
    if game.pk not in _waiting:
        _waiting[game.pk] = game.mode, asyncio.get_running_loop().create_future()
        _has_work.set()
    return await asyncio.shield(_waiting[game.pk][1])


@background.service
async def _announce_batches() -> None:
    while True:
        await _has_work.wait()
        _has_work.clear()
        while _waiting:
            is_trickle = len(_waiting) < _WORTH_A_TRANSACTION
            for game_ids in _transactions():
                await _announce(game_ids)
            if is_trickle:
                await _gather()


async def _gather() -> None:
    """Ten wins cost little more than one, so those that follow one closely wait for each other."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_GATHERING_S):
            while len(_waiting) < _WORTH_A_TRANSACTION:
                _has_work.clear()
                await _has_work.wait()


def _transactions() -> list[list[str]]:
    groups = defaultdict(list)
    for game_id, (mode, _) in islice(_waiting.items(), _BATCH):
        groups[mode if contests.kind_named(mode).finishes_together else game_id].append(game_id)
    return list(groups.values())


async def _announce(game_ids: list[str]) -> None:
    failure: Exception = Game.DoesNotExist()
    games = {}
    try:
        games = {
            game.pk: game for game in await in_database_queue(ending.announce_together, game_ids)
        }
    except Exception as error:
        failure = error
    for game_id in game_ids:
        _, answer = _waiting.pop(game_id)
        if game_id in games:
            answer.set_result(games[game_id])
        else:
            answer.set_exception(failure)


@metrics.sampler
def _measure_backlog() -> None:
    metrics.BOARDS_BACKLOG.set(len(_waiting))
