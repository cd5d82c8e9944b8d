"""What any organiser of a club does: keeping its door."""

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.access import get_organiser
from clubs.events import club_changed
from clubs.locks import lock_as, lock_leaver
from clubs.membership import end_membership
from clubs.models import new_invite
from players.models import Player
from pyramid_web.refusals import ConflictError, ForbiddenError


@transaction.atomic
def renew_invite(organiser: Player | None, club_id: str, old: str | None = None) -> str:
    """Given `old`, it is renewed only if it is still that: a second request changes nothing."""
    club = lock_as(get_organiser, organiser, club_id).club
    if old in (None, club.invite):
        club.invite = new_invite()
        club.save(update_fields=["invite"])
        club_changed(club.pk)
    return club.invite


@transaction.atomic
def remove(organiser: Player | None, club_id: str, player_id: int, *, bar: bool) -> None:
    """Nothing happens to one who is not in the club."""
    get_organiser(organiser, club_id)  # So that nobody else can have a player locked.
    lock_leaver(player_id)
    actor = lock_as(get_organiser, organiser, club_id)
    member = actor.club.members.filter(player=player_id).first()
    if member is None:
        return
    if member == actor:
        raise ConflictError("yourself", _("You cannot remove yourself. Leave the club instead."))
    if member.is_organiser and not actor.is_owner:
        raise ForbiddenError("not_owner", _("Only the owner of the club can do that."))
    if bar:
        actor.club.bars.get_or_create(player_id=player_id)
    end_membership(member)


@transaction.atomic
def lift_bar(organiser: Player | None, club_id: str, player_id: int) -> None:
    lock_as(get_organiser, organiser, club_id).club.bars.filter(player=player_id).delete()
