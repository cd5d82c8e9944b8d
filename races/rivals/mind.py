"""A rival's next move. All that it needs is in the log, so any process can go on from there."""

import asyncio

from games import solver_pool
from pyramid_engine.blind import autoplay
from pyramid_engine.blind.autoplay import Played
from pyramid_engine.blind.levels import Level
from pyramid_engine.blind.view import View
from pyramid_engine.moves import Move, parse_move
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.solver.pool import Priority
from races.rivals.pace import is_lost

_JOB_S = 0.25


class Mind:
    def __init__(self, level: Level, game: Playthrough) -> None:
        self._level = level
        self._game = game
        self._plan = Played(tuple(map(str, game.log)), won=False, is_over=False)
        self._job: asyncio.Future[Played] | None = None

    async def next_move(self) -> Move | None:
        """None to give up. The caller plays the move before it asks for another."""
        game = self._game
        if is_lost(game):
            return None
        if self._level is not Level.EXPERT:  # Rules of thumb cost less than sending them away.
            return autoplay.choose(View.of(game.position, game.seen), self._level)[0]
        self._think_ahead()
        if self._job and (self._job.done() or len(self._plan.moves) == len(game.log)):
            self._plan, self._job = await self._job, None
        return parse_move(self._plan.moves[len(game.log)])

    def close(self) -> None:
        if self._job:
            self._job.cancel()

    def _think_ahead(self) -> None:
        """In the background, which always leaves a worker free for hints."""
        if not (self._job or self._plan.is_over):
            task = autoplay.play_further, self._game.position.layout, self._level, self._plan.moves
            self._job = asyncio.wrap_future(solver_pool.submit(Priority.BACKGROUND, *task, _JOB_S))
