"""Who may know of a club. To everyone but its members, it does not exist."""

import re

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from clubs.models import Club, Member, Role
from players.models import Player
from pyramid_web.prepared import prepared
from pyramid_web.refusals import ForbiddenError, NotFoundError


class NoClubError(NotFoundError):
    def __init__(self) -> None:
        super().__init__(
            "no_club",
            _(
                "There is no such club, or you are not in it. If you are a member, sign in, or "
                "open this in the browser that you joined in."
            ),
        )


def memberships_of(player: Player | None) -> QuerySet[Member]:
    return Member.objects.filter(player=player.pk) if player else Member.objects.none()


def in_clubs_of(player: Player | None, field: str = "club") -> Q:
    """For rows whose `field` is one of the player's clubs."""
    return Q(**{f"{field}__in": memberships_of(player).values("club")})


def is_member(player: Player | None, club_id: str) -> bool:
    return could_be_code(club_id) and memberships_of(player).filter(club=club_id).exists()


def is_organiser(player: Player | None, club_id: str) -> bool:
    """The owner is one too."""
    organising = memberships_of(player).exclude(role=Role.MEMBER)
    return could_be_code(club_id) and organising.filter(club=club_id).exists()


def get_member(player: Player | None, club_id: str) -> Member:
    """With its `club`. A stranger is refused just as for a club that does not exist."""
    found = _membership(player.pk, club_id) if player and could_be_code(club_id) else []
    if not found:
        raise NoClubError
    return found[0]


def get_club(player: Player | None, club_id: str) -> Club:
    return get_member(player, club_id).club


def get_organiser(player: Player | None, club_id: str) -> Member:
    member = get_member(player, club_id)
    if not member.is_organiser:
        raise ForbiddenError("not_organiser", _("Only an organiser of the club can do that."))
    return member


def get_owner(player: Player | None, club_id: str) -> Member:
    member = get_member(player, club_id)
    if not member.is_owner:
        raise ForbiddenError("not_owner", _("Only the owner of the club can do that."))
    return member


def could_be_code(text: str) -> bool:
    """PostgreSQL refuses even to look for some text, such as a NUL."""
    return re.fullmatch(r"[a-z0-9]{1,32}", text) is not None


@prepared
def _membership(player_id: int, club_id: str) -> QuerySet[Member]:
    return Member.objects.filter(player=player_id, club=club_id).select_related("club")
