"""Weighs each first attempt's clear of a daily, in the background, and flags its player."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from dailies.attempts import all_attempts
from games import solver_pool
from games.models import Game
from games.timed_moves import log_of
from games.verdicts import UNEARNED, having
from moderation.models import Evidence
from moderation.suspects.networks import neighbours_of
from pyramid_engine.solver.pool import Priority, SolverFailedError
from pyramid_engine.suspicion.signs import Signs, signs_of
from pyramid_engine.suspicion.weights import CLEARS_WEIGHED, Clear, is_suspect, is_worth_weighing
from pyramid_web import background
from pyramid_web.refusals import TooManyError

_AT_A_TIME = 10
_LOOK_BACK = timedelta(days=2)
_CLAIM_LASTS = timedelta(minutes=10)


@background.chore(every_s=5)
def weigh_new_clears() -> None:
    if not settings.PYRAMID_FIND_SUSPECTS:
        return
    lapsed = Evidence.objects.filter(claimed_at__lt=timezone.now() - _CLAIM_LASTS)
    if lapsed.exists():
        lapsed.delete()
    clears = all_attempts().filter(
        created_at__gte=timezone.now() - _LOOK_BACK,
        first_attempt=True,
        status=Game.Status.WON,
        player__is_bot=False,
        evidence=None,
    )
    waiting = clears.exclude(having(UNEARNED)).select_related("deal", "player")
    with suppress(TooManyError, SolverFailedError):  # The claim lapses, and it is tried again.
        for game in waiting.order_by("created_at")[:_AT_A_TIME]:
            weigh(game)


def weigh(game: Game) -> None:
    """Unless another process has, or is at it. It waits for the solver: hold no transaction."""
    try:
        with transaction.atomic():
            Evidence.objects.create(game=game, claimed_at=timezone.now())
    except IntegrityError:
        return
    par = game.deal.fewest_moves or 0
    own = Evidence.objects.filter(pk=game.pk)
    signs = _signs(game)._asdict() if is_worth_weighing(game.move_count, par) else None
    with transaction.atomic():
        own.update(
            signs=signs,
            over_par=game.move_count - par,
            neighbours=neighbours_of(game),
            claimed_at=None,
        )
        if is_suspect([as_clear(each) for each in evidence_on(game.player_id)]):
            own.update(is_flagged=True)


def evidence_on(player_id: int, until: datetime | None = None) -> list[Evidence]:
    """Their latest clears that no moderator has settled, the oldest first."""
    rows = unsettled().filter(game__player=player_id)
    if until:
        rows = rows.filter(game__created_at__lte=until)
    latest = rows.select_related("game__deal__daily").order_by("-game__created_at")
    return list(latest[:CLEARS_WEIGHED])[::-1]


def unsettled() -> QuerySet[Evidence]:
    return Evidence.objects.filter(claimed_at=None, is_settled=False)


def as_clear(evidence: Evidence) -> Clear:
    signs = Signs(**evidence.signs) if evidence.signs else None
    return Clear(signs, evidence.over_par, evidence.neighbours)


def _signs(game: Game) -> Signs:
    _, moves, times_ms = zip(*log_of(game), strict=True)
    if not connection.in_atomic_block:
        connection.close()  # Others can use the connection while the solver works.
    task = signs_of, game.deal.layout, moves, times_ms
    return solver_pool.submit(Priority.BACKGROUND, *task).result()
