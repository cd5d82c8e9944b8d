"""Works through the reviews that were asked for, a short job at a time, askers taking turns.

Every process runs this. One takes a lease on a review for a job and stores the notes with it, so
no part is worked out twice, and any process goes on where a dead one stopped.
"""

import asyncio
import logging
import secrets
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from games import solver_pool
from games.log import record_of
from games.reviews.models import Review
from pyramid_engine.review import analysis
from pyramid_engine.review.analysis import Instalment, Subject
from pyramid_engine.solver.pool import Priority
from pyramid_engine.solver.verdicts import Solution, Status
from pyramid_web import background
from pyramid_web.background import in_database
from pyramid_web.refusals import TooManyError

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=15)
MOST_FAILURES = 3
_LOOK_EVERY_S = 3

_has_work = asyncio.Event()


class Claim(NamedTuple):
    review: Review
    subject: Subject


def wake() -> None:
    background.call_on_loop(_has_work.set)


def claim() -> Claim | None:
    """Lease a review of whoever has waited longest for a turn."""
    now, lease = timezone.now(), secrets.token_hex(8)
    working = Review.objects.filter(state=Review.State.WORKING)
    queue = list(working.order_by("due_at").only("asker", "due_at"))
    last_turns = {each.asker: each.due_at for each in queue}
    due = working.filter(due_at__lte=now)
    ready = (each for each in queue if each.due_at <= now)
    for game_id in [each.pk for each in sorted(ready, key=lambda each: last_turns[each.asker])][:5]:
        if due.filter(pk=game_id).update(lease=lease, due_at=now + LEASE):
            leased = Review.objects.select_related("game__deal").filter(pk=game_id, lease=lease)
            if review := leased.first():
                return Claim(review, _subject(review))
    return None


def store(review: Review, instalment: Instalment) -> None:
    """It does nothing if the lease has passed to another process."""
    _leased(review).update(
        state=Review.State.DONE if instalment.report else Review.State.WORKING,
        percent=max(review.percent, int(instalment.share_done * 100)),
        report=instalment.report,
        accuracy=instalment.report["coaching"]["accuracy"] if instalment.report else None,
        notes=instalment.notes,
        asker="" if instalment.report else review.asker,
        due_at=timezone.now(),
        failures=0,
    )


def note_failure(review: Review) -> None:
    failures = review.failures + 1
    state = Review.State.FAILED if failures >= MOST_FAILURES else Review.State.WORKING
    _leased(review).update(state=state, failures=failures, due_at=timezone.now())


@background.service
async def _work_on_reviews() -> None:
    while True:
        _has_work.clear()
        while claimed := await in_database(claim):
            await work_on(*claimed)
        with suppress(TimeoutError):
            await asyncio.wait_for(_has_work.wait(), _LOOK_EVERY_S)


async def work_on(review: Review, subject: Subject) -> None:
    try:
        queued = solver_pool.submit(Priority.BACKGROUND, analysis.advance, subject, review.notes)
    except TooManyError:
        return  # It comes due again when the lease runs out.
    job = asyncio.wrap_future(queued)
    while not (await asyncio.wait([job], timeout=LEASE.total_seconds() / 3))[0]:
        await in_database(_leased(review).update, due_at=timezone.now() + LEASE)
    if error := job.exception():
        logger.error("The review of game %s failed", review.pk, exc_info=error)
        await in_database(note_failure, review)
    else:
        await in_database(store, review, job.result())


def _subject(review: Review) -> Subject:
    deal = review.game.deal
    known = Solution(
        Status(deal.solver_status or Status.UNKNOWN), tuple(deal.line.split()), deal.optimal
    )
    return Subject(deal.layout, record_of(review.game).moves, known)


def _leased(review: Review) -> QuerySet[Review]:
    return Review.objects.filter(pk=review.pk, lease=review.lease)
