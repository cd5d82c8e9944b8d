"""The next round's deal, found ahead of time so that a start never waits for the solver."""

from games.deals import dealing
from games.models import Deal
from pyramid_engine.solver.pool import Priority
from pyramid_engine.solver.verdicts import Difficulty
from races.lobby import release_deal
from races.models import MODE
from tournaments.models import Tournament


def prepare(tournament: Tournament, priority: Priority) -> None:
    """It may wait for the solver: hold no transaction."""
    if tournament.next_deal_id:
        return
    deal = _take_spare(tournament) or _find(tournament, priority)
    still_wanted = Tournament.objects.filter(
        pk=tournament.pk,
        variant=tournament.variant,
        difficulty=tournament.difficulty,
        next_deal=None,
        finished_at=None,
    )
    if not still_wanted.update(next_deal=deal):
        release_deal(deal.pk)


def put_back(tournament: Tournament) -> None:
    """For one whose row is held, and is saved next. Nobody saw the deal, so a race can have it."""
    if tournament.next_deal_id:
        release_deal(tournament.next_deal_id)
        tournament.next_deal = None


def _take_spare(tournament: Tournament) -> Deal | None:
    spares = Deal.objects.filter(variant=tournament.variant, purpose=MODE, spare=True)
    if tournament.difficulty:
        spares = spares.filter(difficulty=tournament.difficulty)
    candidates = spares.order_by("pk")[:20]
    return next(
        (deal for deal in candidates if spares.filter(pk=deal.pk).update(spare=False)), None
    )


def _find(tournament: Tournament, priority: Priority) -> Deal:
    difficulty = Difficulty(tournament.difficulty) if tournament.difficulty else None
    return dealing.save_deal(dealing.find_winnable(tournament.rules, MODE, priority, difficulty))
