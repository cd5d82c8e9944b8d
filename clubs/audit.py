from collections.abc import Iterator

from django.db.models import F

from clubs import rebuilding
from clubs.models import Club, Member, Role


def faults() -> Iterator[str]:
    for club in Club.objects.filter(deleted_at=None).exclude(members__role=Role.OWNER):
        yield f"Club {club.pk} has no owner."
    members = Member.objects.all()
    for wrong, fault in (
        (members.filter(club__deleted_at__isnull=False), "which was deleted"),
        (members.filter(club__bars__player=F("player")), "which has barred them"),
        (members.filter(player__deleted_at__isnull=False), "though they were deleted"),
    ):
        for member in wrong:
            yield f"Player {member.player_id} is in club {member.club_id}, {fault}."
    yield from rebuilding.differences(repair=False)
