"""Reading the move log."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import Game, LoggedMove
from pyramid_engine.layout import Layout
from pyramid_engine.moves import parse_move
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.position import Position


class TimedMove(NamedTuple):
    seq: int
    move: str
    at_ms: int


def logs_of(games: Collection[Game] | QuerySet[Game]) -> defaultdict[str, list[TimedMove]]:
    """Each game's log, by its id. On a running site it may be longer than the row in hand says."""
    logs = defaultdict(list)
    rows = LoggedMove.objects.filter(game__in=games).order_by("game", "seq")
    for game_id, seq, move, at_ms in rows.values_list("game", *TimedMove._fields):
        logs[game_id].append(TimedMove(seq, move, at_ms))
    return logs


def log_of(game: Game) -> list[TimedMove]:
    return logs_of([game])[game.pk]


def positions_of(layout: Layout, log: Iterable[TimedMove]) -> Iterator[tuple[int, Position]]:
    """The time of each move, and the position that it left."""
    playthrough = Playthrough(layout)
    for entry in log:
        playthrough.play(parse_move(entry.move))
        yield entry.at_ms, playthrough.position
