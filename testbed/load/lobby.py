"""A tournament of one round whose entrants have all joined."""

from django.db import transaction

from players.guests import create_guest
from pyramid_engine.solver.pool import Priority
from races.models import Race
from testbed.load.seats import Seat
from testbed.load.stage import _cookie
from tournaments import deals, entering, planning


class Lobby:
    def __init__(self, size: int) -> None:
        organiser = create_guest()
        tournament = planning.open_tournament(organiser, planning.Plan("Benchmark", "classic", 1))
        deals.prepare(tournament, Priority.DEAL)
        with transaction.atomic():
            players = [create_guest() for _ in range(size)]
            for player in players:
                entering.join(tournament, player)
            self._cookies = {player.pk: _cookie(player) for player in players}
        self.code = tournament.code
        self.organiser_cookie = _cookie(organiser)
        self.cookies = list(self._cookies.values())

    def round(self) -> tuple[list[Seat], float]:
        """Once it has been begun: the racers, and the Unix time of their start."""
        race = Race.objects.get(round__tournament__code=self.code)
        assert race.starts_at is not None
        line = race.deal.line.split()
        games = race.racers.values_list("player", "game")
        seats = [Seat(self._cookies[player], game, None, line) for player, game in games]
        return seats, race.starts_at.timestamp()
