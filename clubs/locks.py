"""A club's row guards its members and settings. Lock it after players and games."""

from collections.abc import Callable, Iterable

from clubs.access import get_member
from clubs.models import Club, Member
from players.models import Player


def lock_clubs(club_ids: Iterable[str]) -> list[Club]:
    clubs = Club.objects.filter(pk__in=list(club_ids), deleted_at=None).order_by("pk")
    return list(clubs.select_for_update(no_key=True))


def lock_leaver(player_id: int) -> None:
    """Before the club: a row is about to point at them, which their deletion would block."""
    leaver = Player.objects.filter(pk=player_id)
    list(leaver.select_for_update(no_key=True).values_list("pk"))


def lock_as(
    get: Callable[[Player | None, str], Member], player: Player | None, club_id: str
) -> Member:
    """Ask one of `clubs.access`'s questions, so that its answer holds until the commit."""
    lock_clubs([get_member(player, club_id).club_id])
    return get(player, club_id)
