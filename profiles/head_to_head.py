"""The score between two players, in the races and the dailies that both took part in."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from games.ranking import Order, Score
from leaderboards.models import Result
from players.models import Player
from races.models import Racer


class HeadToHead(NamedTuple):
    """From the viewer's side."""

    won: int
    tied: int
    lost: int


def in_races(me: Player, other: Player) -> HeadToHead:
    placed = Racer.objects.filter(place__isnull=False, second_seat=False)
    shared = placed.filter(player=other, race__in=placed.filter(player=me).values("race"))
    seats = placed.filter(player__in=[me, other], race__in=shared.values("race"))
    return _compare(me, ((seat.race_id, seat.player_id, (seat.place or 0,)) for seat in seats))


def in_dailies(me: Player, other: Player) -> HeadToHead:
    """Those in which both are ranked, by time."""
    ranked = Result.objects.filter(is_ranked=True)
    shared = ranked.filter(player=other, daily__in=ranked.filter(player=me).values("daily"))
    results = ranked.filter(player__in=[me, other], daily__in=shared.values("daily"))
    return _compare(
        me, ((each.daily_id, each.player_id, Order.TIME.score(each)) for each in results)
    )


def _compare(me: Player, scores: Iterable[tuple[int, int, Score]]) -> HeadToHead:
    """`scores` has each contest twice: once with each player's id and score."""
    mine: dict[int, Score] = {}
    theirs: dict[int, Score] = {}
    for contest, player_id, score in scores:
        (mine if player_id == me.pk else theirs)[contest] = score
    signs = Counter((mine[key] > theirs[key]) - (mine[key] < theirs[key]) for key in mine)
    return HeadToHead(won=signs[-1], tied=signs[0], lost=signs[1])
