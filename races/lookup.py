"""Finding a race by what someone typed."""

from collections.abc import Callable
from contextlib import suppress

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.access import is_member
from players.guests import viewer
from players.models import Player
from pyramid_web import limits
from pyramid_web.refusals import NotFoundError, TooManyError
from races import finishing
from races.codes import key_opens, read_code
from races.models import Race, Racer

OTHER_RACES = (gettext_lazy("Find another race"), "/races/")

CodeReader = Callable[[Player | None, str], str | None]
_code_readers: list[CodeReader] = []


class NoRaceError(NotFoundError):
    title = gettext_lazy("No race has that code")

    def __init__(self) -> None:
        super().__init__(
            "no_race",
            _(
                "Check the code for a slip. A room also closes when everyone has left it, "
                "or when it has stood idle for long. A club\N{RIGHT SINGLE QUOTATION MARK}s race "
                "opens only to its members."
            ),
            [OTHER_RACES],
        )


def get_race(request: HttpRequest, typed: str, *, key: str = "") -> Race:
    """The race as it stands now: one that is past its limit is finished first.

    A club's exists only for its members, and for a big screen that has its `key`.
    """
    code, address = read_code(typed) or "", limits.address_of(request)
    try:
        limits.UNKNOWN_ROOMS.require_left(address)
    except TooManyError:
        if not has_seat(code, request.user.pk):
            raise
    race = Race.objects.select_related("deal").filter(code=code).first()
    if race is None or not _is_open_to(request, race, key):
        limits.UNKNOWN_ROOMS.spend(address)
        raise NoRaceError
    if finishing.is_overdue(race):
        finishing.settle(race.pk)
        return Race.objects.select_related("deal").get(pk=race.pk)
    return race


def _is_open_to(request: HttpRequest, race: Race, key: str) -> bool:
    return (
        race.club_id is None
        or key_opens(race.screen_key, key)
        or is_member(viewer(request), race.club_id)
    )


def has_seat(code: str, player_id: int | None) -> bool:
    """A racer keeps their own race when others at their address have guessed too many codes."""
    return Racer.objects.filter(race__code=code, player=player_id or 0).exists()


def reads_codes(reader: CodeReader) -> CodeReader:
    """Register what gives the address of another kind of event, for a viewer who has its code."""
    _code_readers.append(reader)
    return reader


def address_for_code(request: HttpRequest, typed: str) -> str:
    """Codes all look alike, so one field takes them all. A wrong one counts as a wrong race's."""
    with suppress(TooManyError):  # `get_race` refuses them, unless they have a seat.
        limits.UNKNOWN_ROOMS.require_left(limits.address_of(request))
        for reader in _code_readers:
            if address := reader(viewer(request), read_code(typed) or ""):
                return address
    return get_race(request, typed).get_absolute_url()
