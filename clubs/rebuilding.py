"""Works every stored table out again from the games, to compare it or to mend it."""

from collections.abc import Iterator
from functools import partial
from uuid import uuid4

from django.db.models import Q

from clubs.models import Change, Club, SeasonTable
from clubs.tables import current_tables, season_of, worked_out
from games.boards.differences import Difference, compare, derived, settle

derived(SeasonTable, "club_id", "season")


def differences(*, repair: bool) -> Iterator[str]:
    for club in Club.objects.filter(pk__in=SeasonTable.objects.values("club")).order_by("pk"):
        if repair:
            current_tables(club, [])
        for season in list(club.tables.order_by("last").values_list("season", flat=True)):
            find = partial(_in_table, club.pk, season)
            for _ in settle(find, _start_new_edition, repair=repair):
                # The difference itself would print every point of every member, twice.
                yield f"SeasonTable (club_id {club.pk}, season {season}) differs from its games."


def _in_table(club_id: str, season: str) -> list[Difference]:
    stored = SeasonTable.objects.filter(club=club_id, season=season)
    table = stored.first()
    if table is None:
        return []
    due = Q(date__lte=table.last) & (Q(variant="") | Q(date__gte=table.first))
    if Change.objects.filter(due, club=club_id).exists():
        return []  # It is known to be behind, and nobody is shown it so.
    return compare(stored, [worked_out(club_id, season_of(table))])


def _start_new_edition(tables: list[SeasonTable]) -> None:
    """This locks the club, stops work that began from the wrong table, and renews its pages."""
    Club.objects.filter(pk=tables[0].club_id).update(edition=uuid4())
