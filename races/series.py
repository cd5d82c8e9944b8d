"""The running score of a race and its rematches."""

from collections import Counter
from typing import NamedTuple

from games.ranking import ranked
from players.models import Player
from races.models import Race, Racer


class Tally(NamedTuple):
    rank: int
    player: Player
    wins: int


def score_after(race: Race) -> list[Tally]:
    """Wins in the series up to this race. A shared first place is a win for each."""
    seats = Racer.objects.filter(
        race__series=race.series,
        race__number__lte=race.number,
        place__isnull=False,
        second_seat=False,
    )
    wins: Counter[Player] = Counter()
    for seat in seats.select_related("player").order_by("pk"):
        wins[seat.player] += seat.place == 1
    standings = ranked(wins, lambda player: (-wins[player],))
    return [Tally(rank, player, wins[player]) for rank, player in standings]
