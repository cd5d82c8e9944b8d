"""A club always has an owner, and one who is still about if any member is."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from clubs.changes import note_change
from clubs.locks import lock_clubs
from clubs.models import Club, Member, Role
from pyramid_web import background

LONGEST_ABSENCE = timedelta(days=60)
"""A guest who loses their cookie never leaves: they only stop coming."""


def hand_over(heir: Member) -> None:
    """Hold the club's lock."""
    if heir.is_owner:
        return
    members = Member.objects.filter(club=heir.club_id)
    members.filter(role=Role.OWNER).update(role=Role.ORGANISER)
    members.filter(pk=heir.pk).update(role=Role.OWNER)
    note_change(heir.club_id)


def ensure_owner(club: Club) -> None:
    """For when the owner may have left or been banned. Hold the club's lock."""
    members = club.members.all()
    active = members.filter(player__is_active=True)
    if not active.filter(role=Role.OWNER).exists():
        _pass_to_first_of(active.filter(_comes()), active, members)


@background.chore(every_s=60 * 60)
def replace_absent_owners() -> None:
    """Not by a newcomer: an old link must not be enough to take over a club that is asleep."""
    long_standing = Member.objects.filter(joined_at__lte=timezone.now() - LONGEST_ABSENCE)
    regulars = long_standing.filter(_comes())
    absent = long_standing.filter(role=Role.OWNER).exclude(_comes())
    replaceable = absent.filter(Exists(regulars.filter(club=OuterRef("club"))))
    for club_id in list(replaceable.values_list("club", flat=True)):
        with transaction.atomic():
            if lock_clubs([club_id]) and absent.filter(club=club_id).exists():
                _pass_to_first_of(regulars.filter(club=club_id))


def _pass_to_first_of(*candidates: QuerySet[Member]) -> None:
    """Of the first group with anyone in it: by role, and then whoever joined first."""
    for group in candidates:
        if heir := min(group.order_by("joined_at", "pk"), key=lambda m: m.seniority, default=None):
            hand_over(heir)
            return


def _comes() -> Q:
    """A visit renews `last_login` once a day."""
    return Q(player__is_active=True, player__last_login__gt=timezone.now() - LONGEST_ABSENCE)
