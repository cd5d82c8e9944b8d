"""From the fields of a season's dates to its table."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from clubs.fields import Attempt
from clubs.seasons import DATES_THAT_COUNT, dates_of
from games.boards.field_points import Award, score_field
from games.boards.periods import Period
from games.boards.scoring import BY_POINTS
from games.ranking import Order, ranked


class Line(NamedTuple):
    player_id: int
    rank: int
    points: int
    earned: list[int | None]
    """On each date of the season. None where they were not in the field."""
    places: list[int | None]
    """Their rank on each date."""


def score_date(field: Iterable[Attempt], order: Order) -> list[Award[Attempt]]:
    return score_field(field, lambda each: None if each.time_ms is None else order.score(each))


def score_season(
    season: Period, order: Order, fields: Mapping[date, list[Attempt]], known: Iterable[Line] = ()
) -> list[Line]:
    """Everyone who was in a field, best first. Dates that are not given stay as in `known`."""
    blank: list[int | None] = [None] * len(dates_of(season))
    lines = {
        line.player_id: Line(line.player_id, 0, 0, [*line.earned], [*line.places]) for line in known
    }
    for day, field in fields.items():
        column = (day - season.first).days
        for line in lines.values():
            line.earned[column] = line.places[column] = None
        for award in score_date(field, order):
            player_id = award.entry.player_id
            if player_id not in lines:
                lines[player_id] = Line(player_id, 0, 0, [*blank], [*blank])
            lines[player_id].earned[column] = award.points
            lines[player_id].places[column] = award.rank
    best = DATES_THAT_COUNT[season.span]
    totals = (
        line._replace(points=sum(sorted(filter(None, line.earned))[-best:]))
        for _, line in sorted(lines.items())
        if line.earned != blank
    )
    return [line._replace(rank=rank) for rank, line in ranked(totals, BY_POINTS.score)]


def dropped_columns(season: Period, line: Line) -> set[int]:
    """The dates played that are not among the best. Of equal ones, the earlier counts."""
    played = [(-points, column) for column, points in enumerate(line.earned) if points is not None]
    return {column for _, column in sorted(played)[DATES_THAT_COUNT[season.span] :]}
