"""Each process keeps the sheets that it has read, for all members, until their club changes."""

from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple, Self

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import get_language

from clubs.models import Change, Club
from clubs.sheets import DateSheet, Sheet, sheet_for
from clubs.tables import current_tables
from dailies.models import oldest_open_date
from games.boards.periods import Period, today
from games.models import Game
from pyramid_web.prepared import prepared


class Moment(NamedTuple):
    """All that a sheet, and whatever is made of it, depends on."""

    club: Club
    edition: object
    language: str | None
    dates: tuple[date, date]

    @classmethod
    def of(cls, club_id: str) -> Self:
        (club,) = _club(club_id)
        if club.is_behind:
            current_tables(club, [])
            (club,) = _club(club_id)
        edition = object() if club.is_behind else club.edition
        return cls(club, edition, get_language(), (today(), oldest_open_date()))


def sheet_at(moment: Moment, period: date | Period) -> Sheet:
    """Giving up leaves no note, so it asks how many of a date's attempts under way have ended."""
    sheet = _sheet(moment, period, 0)
    if not isinstance(sheet, DateSheet):
        return sheet
    playing = [a.entry.game_id for a in sheet.awards if a.entry.status == Game.Status.ACTIVE]
    ended = Game.objects.filter(pk__in=playing).exclude(status=Game.Status.ACTIVE).count()
    return _sheet(moment, period, ended)


@prepared
def _club(club_id: str) -> QuerySet[Any]:
    """In one statement, or changes taken in between two would pass for none."""
    has_changes = Exists(Change.objects.filter(club=OuterRef("pk")))
    return Club.objects.filter(pk=club_id).annotate(is_behind=has_changes)


@lru_cache(maxsize=32)
def _sheet(moment: Moment, period: date | Period, _ended: int) -> Sheet:
    return sheet_for(moment.club, period)
