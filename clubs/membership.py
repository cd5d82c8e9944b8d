"""Making a club, joining it and leaving it."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import succession
from clubs.access import could_be_code, get_member
from clubs.changes import note_change
from clubs.locks import lock_as, lock_clubs, lock_leaver
from clubs.models import MAX_CLUBS_A_PLAYER, MAX_MEMBERS, Club, FormerMember, Member, Role
from clubs.owning import Choices, dissolve
from clubs.seasons import open_date_at
from clubs.signals import member_left
from dailies.attempts import all_attempts
from players.lookup import lock_player
from players.models import Player
from pyramid_web.limits import RateLimit
from pyramid_web.refusals import ConflictError, ForbiddenError, NotFoundError

NEW_CLUBS = RateLimit(
    "new_clubs",
    "30 per hour",
    gettext_lazy("Too many new clubs: the limit is %(limit)s per hour. Try again later."),
)
_LONGER_THAN_A_DAILY = timedelta(days=2)


class NoInvitationError(NotFoundError):
    def __init__(self) -> None:
        super().__init__(
            "no_invitation",
            _("This invitation does not work. It may have been renewed: ask for the new link."),
        )


@transaction.atomic
def found(player: Player, choices: Choices) -> Club:
    _lock_newcomer(player)
    require_room_for_a_club(player)
    NEW_CLUBS.spend(player.pk)
    club = Club.objects.create(**choices._asdict())
    club.members.create(player=player, role=Role.OWNER, joined_at=club.created_at)
    return club


def invited_to(invite: str, player: Player | None) -> Club:
    """The club of an invitation, unless it has barred this player."""
    clubs = Club.objects.filter(deleted_at=None)
    club = clubs.filter(invite=invite).first() if could_be_code(invite) else None
    if club is None:
        raise NoInvitationError
    if player and club.bars.filter(player=player).exists():
        raise ForbiddenError("barred", _("An organiser has barred you from this club."))
    return club


def require_room(club: Club, player: Player | None) -> None:
    if player and club.members.filter(player=player).exists():
        return
    if club.members.count() >= MAX_MEMBERS:
        message = _("This club is full. The most members that a club can have is %(limit)s.")
        raise ConflictError("club_full", message % {"limit": MAX_MEMBERS})
    require_room_for_a_club(player)


def require_room_for_a_club(player: Player | None) -> None:
    if player and player.memberships.count() >= MAX_CLUBS_A_PLAYER:
        message = _("The most clubs that you can be in is %(limit)s. Leave one first.")
        raise ConflictError("too_many_clubs", message % {"limit": MAX_CLUBS_A_PLAYER})


@transaction.atomic
def join(player: Player, invite: str) -> Club:
    """Joining twice is joining once."""
    _lock_newcomer(player)
    lock_clubs([invited_to(invite, player).pk])
    club = invited_to(invite, player)  # Again, now that neither the link nor a bar can change.
    require_room(club, player)
    member, is_new = club.members.get_or_create(player=player)
    if is_new:
        note_change(club.pk, since=open_date_at(member.joined_at))
        succession.ensure_owner(club)
    return club


@transaction.atomic
def leave(player: Player | None, club_id: str) -> None:
    lock_leaver(get_member(player, club_id).player_id)
    end_membership(lock_as(get_member, player, club_id))


def end_membership(member: Member) -> None:
    """Hold the club's lock. An owner is succeeded, and the last to leave takes the club along."""
    club, now = member.club, timezone.now()
    member.delete()
    if not club.members.exists():
        dissolve(club)
        return
    if open_date_at(member.joined_at) < open_date_at(now):  # Else it counted for no date.
        FormerMember.objects.create(
            club=club, player_id=member.player_id, joined_at=member.joined_at, left_at=now
        )
    note_change(club.pk, since=open_date_at(now))
    succession.ensure_owner(club)
    member_left.send(Club, club_id=club.pk, player_id=member.player_id)


def _lock_newcomer(player: Player) -> None:
    """With their latest attempts, so that a win at this instant is either seen or noted."""
    lock_player(player)
    latest = all_attempts().filter(
        player=player, created_at__gte=timezone.now() - _LONGER_THAN_A_DAILY
    )
    list(latest.order_by("pk").select_for_update(no_key=True).values_list("pk"))
