"""The stored tables of seasons. Whoever next reads one takes in the changes, or else a chore does.

The work is done with nothing locked. It is stored only if the club's edition is still the one that
it began from; if not, the changes stay noted for the next reader.
"""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Q

from clubs.fields import fields_on, terms_at_close
from clubs.models import Change, Club, SeasonTable
from clubs.scoring import Line, score_season
from clubs.seasons import dates_of, first_date_of
from games.boards.periods import Period, Span
from pyramid_web import background

_CHANGES_A_TURN = 5000
"""No more are struck off at once, to keep the statement short. Taking one in again is harmless."""


def lines_of(table: SeasonTable) -> Iterator[Line]:
    return map(Line._make, table.lines)


def season_of(table: SeasonTable) -> Period:
    return Period.holding(Span.WEEK if "W" in table.season else Span.MONTH, table.first)


def worked_out(club_id: str, season: Period) -> SeasonTable:
    """From the games alone, and not saved."""
    terms = terms_at_close(club_id, season.last)
    lines = score_season(season, terms.order, fields_on(terms, dates_of(season)))
    return SeasonTable(
        club_id=club_id,
        season=season.key,
        first=season.first,
        last=season.last,
        variant=terms.variant,
        by=terms.order.value,
        lines=[list(line) for line in lines],
    )


def current_tables(club: Club, seasons: Sequence[Period]) -> list[SeasonTable]:
    """These seasons' tables, with every change so far taken in."""
    # In this order: whatever changes after its note was read leaves a note that stays.
    edition = Club.objects.values_list("edition", flat=True).get(pk=club.pk)
    changes = list(club.changes.all())
    wanted = Q(season__in=[season.key for season in seasons])
    since = min((each.date for each in changes if each.date and not each.variant), default=None)
    stored = club.tables.filter(last__lt=since) if since else club.tables.all()
    played = {(each.variant, each.date) for each in changes if each.date and each.variant}
    if played:
        days = [day for _, day in played]
        wanted |= Q(first__lte=max(days), last__gte=min(days))
    tables = {table.season: table for table in stored.filter(wanted)}

    written = [table for table in tables.values() if _take_in(table, played)]
    for season in seasons:
        if season.key not in tables:
            tables[season.key] = worked_out(club.pk, season)
            if season.last >= first_date_of(club):
                written.append(tables[season.key])
    if changes or written:
        _store(club, edition, written, changes, since)
    return [tables[season.key] for season in seasons]


@background.chore(every_s=5)
def take_in_changes() -> None:
    """So that a reader seldom has to, and notes do not pile up where nobody looks."""
    for club in list(Club.objects.filter(pk__in=Change.objects.values("club"))):
        current_tables(club, [])


def _take_in(table: SeasonTable, played: Collection[tuple[str, date]]) -> bool:
    """Score again those dates on which something was played. False if it has none of them."""
    days = [
        day
        for variant, day in played
        if variant == table.variant and table.first <= day <= table.last
    ]
    if days:
        terms = terms_at_close(table.club_id, table.last)
        lines = score_season(season_of(table), terms.order, fields_on(terms, days), lines_of(table))
        table.lines = [list(line) for line in lines]
    return bool(days)


@transaction.atomic
def _store(
    club: Club, edition: UUID, tables: list[SeasonTable], changes: list[Change], since: date | None
) -> None:
    if not Club.objects.filter(pk=club.pk, edition=edition).update(edition=uuid4()):
        return
    if since:
        club.tables.filter(last__gte=since).delete()
    for table in tables:
        table.save()
    Change.objects.filter(pk__in=[change.pk for change in changes[:_CHANGES_A_TURN]]).delete()
