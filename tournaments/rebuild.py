"""Compares each entrant's stored scores and place with what the rounds' games give."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from games.boards.differences import Difference, compare, derived, settle
from tournaments import tally
from tournaments.lookup import NoTournamentError, holding
from tournaments.models import Entrant, Tournament


def repairs() -> Iterator[str]:
    return differences(repair=True)


def differences(*, repair: bool) -> Iterator[str]:
    for tournament_id in list(Tournament.objects.order_by("pk").values_list("pk", flat=True)):
        yield from settle(partial(_find, tournament_id), lambda _rows: None, repair=repair)


def _find(tournament_id: int) -> list[Difference]:
    tournament = Tournament.objects.filter(pk=tournament_id).first()
    return compare(tournament.entrants.all(), tally.worked_out(tournament)) if tournament else []


def _mend(wrong: list[Difference]) -> None:
    """Whole and under its own lock, since the rest of an entrant's row is not derived."""
    for tournament in Tournament.objects.filter(pk=wrong[0].row.tournament_id):
        with suppress(NoTournamentError), holding(tournament):
            tally.store(tournament)


derived(Entrant, "tournament_id", "player_id", mend=_mend)
