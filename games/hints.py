"""Hints: who may have one, what it costs, and the line that they keep to."""

import asyncio
from collections.abc import Sized

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import solver_pool
from games.models import Game
from games.timed_moves import log_of
from pyramid_engine.review import advice
from pyramid_engine.review.advice import Advice, Question
from pyramid_engine.review.lines import moves_in_force
from pyramid_engine.solver.pool import Priority, SolverFailedError
from pyramid_engine.solver.verdicts import Status
from pyramid_web import limits
from pyramid_web.background import in_database
from pyramid_web.refusals import ForbiddenError, TooManyError
from pyramid_web.sockets import Message

MAX_WAITING = 4


class HintDesk:
    """Answers one socket's questions in turn, so that it never holds two solver workers."""

    def __init__(self, game_id: str, player_id: int | None) -> None:
        self._player_id = player_id
        self._game_id = game_id
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def answer(self, sent: Sized, seq: int) -> Message:
        """`sent` is the socket's own log, which goes on growing. It was `seq` long at the question,
        and that much of it has been committed."""
        if self._waiting >= MAX_WAITING:
            raise TooManyError("busy", _("The solver is still working on your last hints."))
        self._waiting += 1
        try:
            async with self._turn:
                seq, question, found = await in_database(_prepare, self._game_id, sent, seq)
                found = found or await _search(question, self._player_id)
                standing = await in_database(store_assistance, self._game_id, found)
        finally:
            self._waiting -= 1
        hint = {"seq": seq, "status": found.status, "move": found.move, "standing": standing}
        loss = {"undos": found.undos, "never_winnable": found.never_winnable}
        return {"type": "hint", **hint, **(loss if found.status is Status.UNWINNABLE else {})}


@transaction.atomic
def store_assistance(game_id: str, given: Advice) -> str:
    """Mark the game, and give its standing. A winning move takes the same lock, so either the win
    counts as assisted, or it came first and the hint is refused."""
    game = _open_to_hints(Game.objects.select_for_update(no_key=True).filter(pk=game_id).first())
    game.assisted = True
    game.hinted_line = " ".join(given.win) or game.hinted_line
    game.save(update_fields=["assisted", "hinted_line"])
    return game.standing


def _prepare(game_id: str, sent: Sized, seq: int) -> tuple[int, Question, Advice | None]:
    game = _open_to_hints(Game.objects.select_related("deal").filter(pk=game_id).first())
    limits.HINTS.spend(game.player_id)
    # Not past the row that was read: a later entry might be the winning one.
    log = [entry.move for entry in log_of(game)[: game.log_length]]
    if len(log) <= len(sent):  # Otherwise another tab has played, and the whole log counts.
        del log[seq:]
    question = Question(
        game.deal.layout,
        moves_in_force(log),
        wins=(tuple(game.hinted_line.split()), tuple(game.deal.line.split())),
        deal_is_lost=game.deal.solver_status == Status.UNWINNABLE,
    )
    return len(log), question, advice.recall(question)


async def _search(question: Question, player_id: int | None) -> Advice:
    try:
        return await asyncio.wrap_future(
            solver_pool.submit(Priority.HINT, advice.search, question, player_id=player_id)
        )
    except SolverFailedError as error:
        raise TooManyError("busy", _("The solver could not answer. Try again.")) from error


def _open_to_hints(game: Game | None) -> Game:
    if game and not game.contest.offers.hints:
        raise ForbiddenError("not_allowed", _("This game has no hints."))
    if game is None or game.is_over or (game.deadline and game.deadline <= timezone.now()):
        raise ForbiddenError("not_allowed", _("This game is over."))
    return game
