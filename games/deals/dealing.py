"""Where deals come from: fresh and winnable, by seed, or pasted."""

import secrets

from django.db import IntegrityError, connection, transaction
from django.utils import timezone
from django.utils.translation import gettext

from games import solver_pool
from games.models import PRACTICE, Deal
from pyramid_engine.layout import Layout
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.solver import tasks
from pyramid_engine.solver.pool import Priority, SolverFailedError
from pyramid_engine.solver.verdicts import Assessment, Difficulty
from pyramid_engine.variants import Variant
from pyramid_web import request_slots
from pyramid_web.refusals import TooManyError

HIGHEST_DEAL_NUMBER = 999_999_999
_SEEDS_A_SEARCH = 500
_PAR_BUDGET_S = {Priority.DEAL: 0.5, Priority.BACKGROUND: 3.0}


def random_number() -> str:
    return str(1 + secrets.randbelow(HIGHEST_DEAL_NUMBER))


def take_winnable(
    variant: Variant,
    purpose: str,
    player_id: int | None = None,
    difficulty: Difficulty | None = None,
) -> Deal:
    """A winnable deal that nobody else gets. It may wait for the solver: hold no transaction.

    Unless it is for practice, it stays sealed until its `public_at` is set.
    """
    return take_spare(variant, purpose, difficulty) or save_deal(
        find_winnable(variant, purpose, Priority.DEAL, difficulty, player_id)
    )


def take_spare(variant: Variant, purpose: str, difficulty: Difficulty | None) -> Deal | None:
    spares = Deal.objects.filter(variant=variant.key, purpose=purpose, spare=True)
    if difficulty:
        spares = spares.filter(difficulty=difficulty)
    for deal in spares.order_by("pk")[:20]:
        if spares.filter(pk=deal.pk).update(spare=False):
            deal.spare = False
            return deal
    return None


def find_winnable(
    variant: Variant,
    purpose: str,
    priority: Priority,
    difficulty: Difficulty | None = None,
    player_id: int | None = None,
    *,
    expert_must_clear: bool = False,
) -> Deal:
    """Search fresh seeds for a winnable deal, and give it unsaved."""
    if not connection.in_atomic_block:
        connection.close()  # Others can use the connection while the solver works.
    found = None
    while found is None:
        seeds = [_fresh_seed(purpose) for _ in range(_SEEDS_A_SEARCH)]
        job = solver_pool.submit(
            priority,
            tasks.find_deal,
            variant,
            seeds,
            difficulty,
            _PAR_BUDGET_S[priority],
            expert_must_clear,
            player_id=player_id,
        )
        try:
            with request_slots.standing_aside():
                found = job.result()
        except SolverFailedError as error:
            raise TooManyError(
                "busy", gettext("No deal could be found just now. Try again.")
            ) from error
    seed, assessment = found
    deal = unsaved_deal(Layout.from_seed(variant, seed), purpose, seed)
    note_assessment(deal, assessment)
    return deal


def numbered_deal(variant: Variant, seed: str) -> Deal:
    """The practice deal of a seed, which everyone who asks for it shares."""
    deal = unsaved_deal(Layout.from_seed(variant, seed), PRACTICE, seed)
    return stored_twin(deal) or save_deal(deal)


def pasted_deal(layout: Layout) -> Deal:
    return save_deal(unsaved_deal(layout, PRACTICE))


def unsaved_deal(layout: Layout, purpose: str, seed: str = "") -> Deal:
    return Deal(
        variant=layout.variant.key,
        purpose=purpose,
        seed=seed,
        cards=" ".join(layout.names()),
        public_at=timezone.now() if purpose == PRACTICE else None,
    )


def save_deal(deal: Deal) -> Deal:
    try:
        with transaction.atomic():
            deal.save()
    except IntegrityError:
        if twin := stored_twin(deal):
            return twin
        raise
    return deal


def note_assessment(deal: Deal, assessment: Assessment) -> None:
    solution = assessment.solution
    if solution.moves and not Playthrough.replay(deal.layout, solution.moves).position.won:
        raise AssertionError("The solver's line does not win this deal.")
    deal.solver_status = solution.status
    deal.line = " ".join(solution.moves)
    deal.optimal = solution.optimal
    deal.win_rate = assessment.win_rate
    deal.difficulty = assessment.difficulty or ""


def stored_twin(deal: Deal) -> Deal | None:
    numbered = Deal.objects.filter(purpose=PRACTICE).exclude(seed="")
    return numbered.filter(variant=deal.variant, seed=deal.seed).first()


def _fresh_seed(purpose: str) -> str:
    # Hex, so that a seed never starts with a dash and reads as a command's option.
    return random_number() if purpose == PRACTICE else secrets.token_hex(16)
