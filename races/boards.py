"""The places in a race, and the running score of a race and its rematches."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from games.boards.board import Board
from games.boards.scoring import BY_PLACING, ByMost
from games.models import Game
from players.models import Player
from races.models import Race, Racer


class RaceBoard(Board):
    scoring = BY_PLACING

    def __init__(self, race: Race) -> None:
        super().__init__()
        self.race = race

    def results(self) -> Iterable[Game]:
        games = Game.objects.filter(racer__race=self.race)
        return games.select_related("racer", "player").order_by("racer")


class Wins(NamedTuple):
    player: Player
    wins: int


class SeriesBoard(Board):
    """Wins in the series up to this race. A shared first place is a win for each."""

    scoring = ByMost("wins")

    def __init__(self, race: Race) -> None:
        super().__init__()
        self.race = race

    def results(self) -> Iterable[Wins]:
        seats = Racer.objects.filter(
            race__series=self.race.series,
            race__number__lte=self.race.number,
            place__isnull=False,
            second_seat=False,
        )
        wins: Counter[Player] = Counter()
        for seat in seats.select_related("player", "game").order_by("pk"):
            wins[seat.player] += seat.earned_place == 1
        return [Wins(*each) for each in wins.items()]
