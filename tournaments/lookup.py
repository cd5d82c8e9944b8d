"""Finding a tournament by what someone typed, and holding its row."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.access import is_member
from players.guests import viewer
from players.models import Player
from pyramid_web.limits import address_of
from pyramid_web.refusals import NotFoundError, TooManyError
from races import finishing
from races.codes import key_opens, read_code
from races.lookup import reads_codes
from tournaments import limits
from tournaments.access import tournaments_seen_by
from tournaments.models import Tournament
from tournaments.news import tournament_changed

OTHER_TOURNAMENTS = (gettext_lazy("Other tournaments"), "/tournaments/")


class NoTournamentError(NotFoundError):
    title = gettext_lazy("No tournament has that code")

    def __init__(self) -> None:
        super().__init__(
            "no_tournament",
            _(
                "Check the code for a slip. The tournament may have been called off, or be for "
                "a club that you are not in."
            ),
            [OTHER_TOURNAMENTS],
        )


def get_tournament(request: HttpRequest, typed: str, *, key: str = "") -> Tournament:
    """As it stands now. A stranger to its club is refused just as for a wrong code.

    Give a big screen's `key` only where nothing can be done but watch.
    """
    code, address = read_code(typed) or "", address_of(request)
    try:
        limits.UNKNOWN_TOURNAMENTS.require_left(address)
    except TooManyError:
        if not takes_part(code, request.user.pk):
            raise
    found = Tournament.objects.select_related("race", "organiser").filter(code=code)
    tournament = found.first()
    if tournament is None or not (
        tournament.club_id is None
        or key_opens(tournament.screen_key, key)
        or is_member(viewer(request), tournament.club_id)
    ):
        limits.UNKNOWN_TOURNAMENTS.spend(address)
        raise NoTournamentError
    if tournament.race and finishing.is_overdue(tournament.race):
        finishing.settle(tournament.race.pk)
        return found.get()
    return tournament


@reads_codes
def _address_for(player: Player | None, code: str) -> str | None:
    tournament = tournaments_seen_by(player).filter(code=code).first()
    return tournament.get_absolute_url() if tournament else None


def takes_part(code: str, player_id: int | None) -> bool:
    """Those in a tournament keep it when others at their address have guessed too many codes."""
    named, own = Tournament.objects.filter(code=code), player_id or 0
    return (named.filter(organiser=own) | named.filter(entrants__player=own)).exists()


@contextmanager
def holding(tournament: Tournament) -> Iterator[None]:
    """Lock it, bring `tournament` up to date, and afterwards tell those who are watching."""
    with transaction.atomic():
        try:
            tournament.refresh_from_db(
                from_queryset=Tournament.objects.select_for_update(no_key=True)
            )
        except Tournament.DoesNotExist:
            raise NoTournamentError from None
        yield
        tournament_changed(tournament)
