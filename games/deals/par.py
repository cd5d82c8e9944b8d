"""Par and difficulty for the deals that nobody chose by them: numbered, random and pasted ones."""

import asyncio
import logging
from weakref import WeakValueDictionary

from django.db.models import QuerySet

from games import solver_pool
from games.deals import dealing
from games.models import Deal
from pyramid_engine.solver import tasks
from pyramid_engine.solver.pool import Priority, SolverFailedError
from pyramid_engine.solver.verdicts import Assessment
from pyramid_web import background
from pyramid_web.background import in_database
from pyramid_web.refusals import TooManyError

logger = logging.getLogger(__name__)

BUDGET_S = 3.0
_FIELDS = ["solver_status", "line", "optimal", "win_rate", "difficulty"]

_turn = asyncio.Lock()
_own_turns: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()


async def assess(deal_id: int, player_id: int | None) -> None:
    """Assess the deal, one at a time in this process, with players taking turns.

    Cancelling drops a deal that is still waiting, so one that was skipped past costs nothing.
    Whatever is dropped or fails is taken up when the deal is next played.
    """
    async with _own_turns.setdefault(player_id, asyncio.Lock()):
        await _turn.acquire()
    work = background.spawn(_assess(deal_id))
    work.add_done_callback(lambda _: _turn.release())


def store(deal: Deal, assessment: Assessment) -> None:
    """The first answer stands, so that par does not change under those who have seen it."""
    dealing.note_assessment(deal, assessment)
    _unassessed(deal.pk).update(**{name: getattr(deal, name) for name in _FIELDS})


async def _assess(deal_id: int) -> None:
    deal = await in_database(_unassessed(deal_id).first)
    if deal is None:
        return
    try:
        job = solver_pool.submit(Priority.BACKGROUND, tasks.assess, deal.layout, BUDGET_S)
        await in_database(store, deal, await asyncio.wrap_future(job))
    except (TooManyError, SolverFailedError) as error:
        logger.warning("Deal %d was not assessed: %s", deal_id, error)


def _unassessed(deal_id: int) -> QuerySet[Deal]:
    return Deal.objects.filter(pk=deal_id, solver_status="")
