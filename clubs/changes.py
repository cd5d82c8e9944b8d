"""Notes what a club's tables must take in. A win pays only for the note: see `clubs.tables`."""

from collections.abc import Collection, Iterable
from datetime import date
from typing import Any

from django.dispatch import receiver

from clubs.events import club_changed
from clubs.models import Change, FormerMember, Member
from dailies.models import Daily
from dailies.signals import clear_ruled, dailies_cleared, first_attempt_begun
from games.models import Game


def note_change(club_id: str, *, since: date | None = None) -> None:
    """Give `since` if it may alter the seasons that end on that date or later."""
    note_changes([Change(club_id=club_id, date=since)])


def note_changes(changes: Collection[Change]) -> None:
    if changes:
        Change.objects.bulk_create(changes)
        club_changed(*{change.club_id for change in changes})


@receiver([first_attempt_begun, clear_ruled])
def _note_attempt(game: Game, **_: Any) -> None:
    _note_attempts([game])


@receiver(dailies_cleared)
def _note_attempts(games: list[Game], **_: Any) -> None:
    """One query for a batch in which nobody is in a club."""
    player_ids = {game.player_id for game in games}
    present = Member.objects.filter(player__in=player_ids).values_list("player", "club")
    former = FormerMember.objects.filter(
        player__in=player_ids, left_at__gte=min(game.created_at for game in games)
    )
    if pairs := list(present.union(former.values_list("player", "club"))):
        note_changes(list(_changes(games, pairs)))


def _changes(games: list[Game], pairs: list[tuple[int, str]]) -> Iterable[Change]:
    for daily in Daily.objects.filter(pk__in={game.contest_id for game in games}):
        players = {game.player_id for game in games if game.contest_id == daily.pk}
        for club_id in {club_id for player_id, club_id in pairs if player_id in players}:
            yield Change(club_id=club_id, date=daily.date, variant=daily.variant)
