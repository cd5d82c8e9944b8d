"""Plays the rivals that this process has claimed, by the same checks and writer as a socket."""

import asyncio
import secrets
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from random import Random

from games import announcer, ending, writer
from games.live import LiveGame
from games.models import Game
from pyramid_engine.blind.levels import Level
from pyramid_engine.solver.pool import SolverFailedError
from pyramid_web import background, bus
from pyramid_web.background import in_database
from pyramid_web.refusals import TooManyError
from races.rivals import pace
from races.rivals.claims import Claimed, claim_rivals
from races.rivals.hurrying import HURRIED
from races.rivals.mind import Mind

_LOOK_EVERY_S = 1

_lease_id = secrets.token_hex(8)
_dice = Random()
_has_news = asyncio.Event()
_rivals: dict[str, "_Rival"] = {}
"""By game id."""


class _Rival:
    """It stops at any trouble, and the next look begins it again from the log."""

    def __init__(self, claimed: Claimed) -> None:
        self._claimed = claimed
        self._is_dismissed = False
        self._stops_waiting = asyncio.Event()
        self.task = background.spawn(self._play())

    def hurry(self) -> None:
        self._stops_waiting.set()

    def dismiss(self) -> None:
        """Not by cancelling it: a win that has just been committed is still to be announced."""
        self._is_dismissed = True
        self._stops_waiting.set()

    async def _play(self) -> None:
        live = await in_database(LiveGame.load, self._claimed.game_id)
        mind = Mind(Level(self._claimed.level), live.playthrough)
        with closing(mind), suppress(TooManyError, SolverFailedError):
            while not live.game.is_over and await self._take_turn(live, mind):
                pass

    async def _take_turn(self, live: LiveGame, mind: Mind) -> bool:
        """False if there is no next one."""
        assert live.deadline is not None, "A race has a limit."
        move = await mind.next_move()
        pause_s = pace.pause_ms(live.playthrough, move, self._claimed.pace_ms, _dice) / 1000
        # Time lost to a restart is not made up: like a person, it goes on from now.
        due = max(live.moved_at + pause_s, time.time())
        await self._wait_until(min(due, live.deadline))
        if self._is_dismissed:
            return False
        if move is None or due > live.deadline:
            status = Game.Status.EXPIRED if due > live.deadline else Game.Status.RESIGNED
            moment = datetime.fromtimestamp(min(due, live.deadline), UTC)
            await in_database(ending.end_at, live.game.pk, status, moment)
            return False
        entry = live.play(move, due)
        is_held = await writer.commit(entry)
        if is_held and entry.won:
            await announcer.announce(live.game)
        return is_held and not entry.won

    async def _wait_until(self, moment: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stops_waiting.wait(), moment - time.time())


@background.service
async def _drive_rivals() -> None:
    while True:
        _has_news.clear()
        claimed = {each.game_id: each for each in await in_database(claim_rivals, _lease_id)}
        for game_id, rival in list(_rivals.items()):
            if game_id not in claimed or rival.task.done():
                _rivals.pop(game_id).dismiss()
        for game_id, each in claimed.items():
            if game_id not in _rivals:
                _rivals[game_id] = _Rival(each)
            if each.is_hurried:
                _rivals[game_id].hurry()
        with suppress(TimeoutError):
            await asyncio.wait_for(_has_news.wait(), _LOOK_EVERY_S)


bus.subscribe(HURRIED, lambda _: _has_news.set())
