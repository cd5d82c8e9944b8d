"""An evening's tournament among the bots, with a latecomer and one who goes home early."""

from random import Random

from django.db import transaction

from pyramid_engine.solver.pool import Priority
from pyramid_engine.variants import CLASSIC
from pyramid_site.demo.bots import Bot
from pyramid_site.demo.filling import play_out
from tournaments import deals, entering, planning, rounds
from tournaments.models import MIN_ENTRANTS, Tournament

_PLAN = planning.Plan("The Nile Cup", CLASSIC.key, rounds=5, limit_s=900)
_MOST_ENTRANTS = 12


def play_tournament(bots: list[Bot], dice: Random) -> str:
    """Gives a line with its address. A second run finds the tournament of the first."""
    held = Tournament.objects.filter(organiser__is_bot=True, finished_at__isnull=False)
    tournament = held.first() or _hold(bots[:_MOST_ENTRANTS], dice)
    return f"{tournament.title}: see {tournament.get_absolute_url()}"


def _hold(bots: list[Bot], dice: Random) -> Tournament:
    tournament = planning.open_tournament(bots[0].player, _PLAN)
    for bot in bots[: max(MIN_ENTRANTS, len(bots) - 1)]:
        entering.join(tournament, bot.player)
    while tournament.has_round_to_come:
        deals.prepare(tournament, Priority.DEAL)
        _play_round(tournament, bots, dice)
        if tournament.round == 1:
            entering.join(tournament, bots[-1].player)
        elif tournament.round == _PLAN.rounds - 1:
            entering.withdraw(tournament, bots[1].player)
    return tournament


@transaction.atomic
def _play_round(tournament: Tournament, bots: list[Bot], dice: Random) -> None:
    tournament.refresh_from_db()
    rounds.next_round(tournament, tournament.organiser)
    race = tournament.race
    assert race is not None, "A round has just begun."
    seated = set(race.racers.values_list("player", flat=True))
    play_out(
        race, {bot.player: bot.plan(race.deal, dice) for bot in bots if bot.player.pk in seated}
    )
    tournament.refresh_from_db()
