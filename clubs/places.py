"""A player's place in each of their clubs, for the home page and a daily's result."""

from datetime import date
from typing import Any, NamedTuple

from clubs.models import Club, SeasonTable
from clubs.scoring import Line
from clubs.tables import IS_BEHIND, current_tables
from games.boards.periods import Period, Span
from players.models import Player


class Place(NamedTuple):
    rank: int
    among: int
    points: int


class ClubPlace(NamedTuple):
    club: Club
    played: int
    """How many are in the date's field."""
    on_date: Place | None
    """None unless they are one of them."""
    in_week: Place | None


def places_of(player: Player | None, day: date) -> list[ClubPlace]:
    """One query for a player in no club, and three for a member, unless a table is behind."""
    if player is None or not player.memberships.exists():  # Far cheaper than the next query.
        return []
    clubs = [each.club for each in player.memberships.select_related("club").order_by("joined_at")]
    week = Period.holding(Span.WEEK, day)
    stored = SeasonTable.objects.filter(club__in=clubs, season=week.key).exclude(IS_BEHIND)
    lines = dict(stored.values_list("club", "lines"))
    for club in clubs:
        if club.pk not in lines:
            lines[club.pk] = current_tables(club, [week])[0].lines
    return [_place(player, club, lines[club.pk], day.weekday()) for club in clubs]


def _place(player: Player, club: Club, stored: list[Any], column: int) -> ClubPlace:
    lines = [Line(*line) for line in stored]
    played = sum(line.earned[column] is not None for line in lines)
    own = next((line for line in lines if line.player_id == player.pk), None)
    if own is None:
        return ClubPlace(club, played, None, None)
    rank, points = own.places[column], own.earned[column]
    on_date = None if rank is None or points is None else Place(rank, played, points)
    return ClubPlace(club, played, on_date, Place(own.rank, len(lines), own.points))
