"""A player's place in each of their clubs, for the home page and a daily's result."""

from datetime import date
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from clubs.models import Change, Club, SeasonTable
from clubs.tables import current_tables, lines_of
from games.boards.periods import Period, Span
from players.models import Player
from pyramid_web.prepared import prepared


class Place(NamedTuple):
    rank: int
    among: int
    points: int


class ClubPlace(NamedTuple):
    club: Club
    variant: str
    """The one that it followed in that week."""
    played: int
    """How many are in the date's field."""
    on_date: Place | None
    """None unless they are one of them."""
    in_week: Place | None


def places_of(player: Player | None, day: date) -> list[ClubPlace]:
    """One query for a player in no club, and two for a member, unless a table is behind."""
    clubs = _clubs_of(player.pk) if player else []
    if not (player and clubs):
        return []
    week = Period.holding(Span.WEEK, day)
    tables = {table.club_id: table for table in _tables_not_behind(player.pk, week.key)}
    for club in clubs:
        if club.pk not in tables:
            (tables[club.pk],) = current_tables(club, [week])
    return [_place(player, club, tables[club.pk], day.weekday()) for club in clubs]


@prepared
def _clubs_of(player_id: int) -> QuerySet[Club]:
    return Club.objects.filter(members__player=player_id).order_by(
        "members__joined_at", "members__pk"
    )


@prepared
def _tables_not_behind(player_id: int, season: str) -> QuerySet[SeasonTable]:
    tables = SeasonTable.objects.filter(club__members__player=player_id, season=season)
    return tables.exclude(Exists(Change.objects.filter(club=OuterRef("club"))))


def _place(player: Player, club: Club, table: SeasonTable, column: int) -> ClubPlace:
    lines = list(lines_of(table))
    played = sum(line.earned[column] is not None for line in lines)
    own = next((line for line in lines if line.player_id == player.pk), None)
    if own is None:
        return ClubPlace(club, table.variant, played, None, None)
    rank, points = own.places[column], own.earned[column]
    on_date = None if rank is None or points is None else Place(rank, played, points)
    return ClubPlace(club, table.variant, played, on_date, Place(own.rank, len(lines), own.points))
