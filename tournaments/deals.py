"""The next round's deal, found ahead of time so that a start never waits for the solver."""

from games.deals import dealing
from pyramid_engine.solver.pool import Priority
from pyramid_engine.solver.verdicts import Difficulty
from races.lobby import release_deal
from races.models import MODE
from tournaments.models import Tournament


def prepare(tournament: Tournament, priority: Priority) -> None:
    """It may wait for the solver: hold no transaction."""
    if tournament.next_deal_id:
        return
    rules = tournament.rules
    difficulty = Difficulty(tournament.difficulty) if tournament.difficulty else None
    deal = dealing.take_spare(rules, MODE, difficulty) or dealing.save_deal(
        dealing.find_winnable(rules, MODE, priority, difficulty)
    )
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
