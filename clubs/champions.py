"""Who won a club's closed seasons."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from clubs.models import Club
from clubs.sheets import players_by_id
from clubs.tables import current_tables, lines_of
from games.boards.periods import Period
from players.models import Player


class Title(NamedTuple):
    season: Period
    url: str
    winners: list[Player]
    points: int


def titles_of(club: Club, seasons: Sequence[Period]) -> list[Title]:
    """A season in which nobody scored has none."""
    if not seasons:
        return []
    leaders = [
        list(takewhile(lambda line: line.rank == 1 and line.points, lines_of(table)))
        for table in current_tables(club, seasons)
    ]
    players = players_by_id({line.player_id for lines in leaders for line in lines})
    return [
        Title(
            season,
            club.table_url(season.key),
            [players[line.player_id] for line in lines if line.player_id in players],
            lines[0].points,
        )
        for season, lines in zip(seasons, leaders, strict=True)
        if lines
    ]
