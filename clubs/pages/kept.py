"""The parts of a club's page that all its members see alike, kept until the club changes."""

from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from clubs.champions import titles_of
from clubs.moments import Moment
from clubs.pages.grid import Grid
from clubs.seasons import closed_seasons
from clubs.sheets import SeasonSheet, Sheet
from games.boards.periods import Span

_LATEST_WEEKS = 3


@lru_cache(maxsize=16)
def grid_of(sheet: SeasonSheet) -> Grid:
    return Grid(sheet)


@lru_cache(maxsize=16)
def absent_from(sheet: Sheet) -> SafeString:
    return render_to_string("clubs/_absent.html", {"sheet": sheet})


@lru_cache(maxsize=256)
def size_of(moment: Moment) -> int:
    return moment.club.size()


@lru_cache(maxsize=256)
def latest_champions(moment: Moment) -> SafeString:
    club = moment.club
    months, weeks = closed_seasons(club, Span.MONTH), closed_seasons(club, Span.WEEK)
    context = {
        "club": club,
        "titles": titles_of(club, months[:1] + weeks[:_LATEST_WEEKS]),
        "has_more": len(months) > 1 or len(weeks) > _LATEST_WEEKS,
    }
    return render_to_string("clubs/_champions.html", context)
