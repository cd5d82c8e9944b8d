"""What only a club's owner does: its settings, its organisers and its end."""

from typing import NamedTuple, Self
from uuid import uuid4

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import succession
from clubs.access import get_owner
from clubs.changes import note_change
from clubs.events import club_changed
from clubs.locks import lock_as
from clubs.models import Club, Role, new_invite
from clubs.names import clean_title
from clubs.seasons import open_date_at
from clubs.signals import club_deleted
from dailies import schedule
from games.ranking import Order
from players.models import Player
from pyramid_engine.variants import CLASSIC
from pyramid_web.refusals import ConflictError, NotFoundError, RefusalError
from pyramid_web.words import variant_name


class Choices(NamedTuple):
    name: str
    variant: str
    by: str

    @classmethod
    def checked(
        cls, name: str, variant: str | None = None, by: Order | None = None, kept_name: str = ""
    ) -> Self:
        dailies = [each.key for each in schedule.daily_variants()]
        if variant is not None and variant not in dailies:
            message = _("This site has no %(variant)s daily for a club to follow.")
            raise RefusalError("no_daily", message % {"variant": variant_name(variant)})
        usual = next(iter(dailies), CLASSIC.key)
        return cls(clean_title(name, kept_name), variant or usual, (by or Order.TIME).value)


@transaction.atomic
def change_settings(
    owner: Player | None,
    club_id: str,
    name: str | None = None,
    variant: str | None = None,
    by: Order | None = None,
) -> None:
    """What is not given stays. Open seasons are scored anew, and closed ones left alone."""
    club, now = lock_as(get_owner, owner, club_id).club, timezone.now()
    chosen = Choices.checked(
        club.name if name is None else name,
        None if variant == club.variant else variant,
        by or Order(club.by),
        kept_name=club.name,
    )._replace(variant=variant or club.variant)
    is_rescored = (chosen.variant, chosen.by) != (club.variant, club.by)
    if is_rescored:
        latest = club.former_settings.order_by("until").last()
        if latest is None or open_date_at(latest.until) < open_date_at(
            now
        ):  # Else it ruled no date.
            club.former_settings.create(variant=club.variant, by=club.by, until=now)
    Club.objects.filter(pk=club.pk).update(**chosen._asdict())
    note_change(club.pk, since=open_date_at(now) if is_rescored else None)


@transaction.atomic
def set_role(owner: Player | None, club_id: str, player_id: int, role: Role) -> None:
    """Naming another owner hands the club over, and leaves the old one an organiser."""
    club = lock_as(get_owner, owner, club_id).club
    member = club.members.filter(player=player_id, player__is_active=True).first()
    if member is None:
        raise NotFoundError("no_member", _("That player is not in the club. They may have left."))
    if role == Role.OWNER:
        succession.hand_over(member)
    elif member.is_owner:
        raise ConflictError("needs_owner", _("A club needs an owner. Hand it over first."))
    else:
        club.members.filter(pk=member.pk).update(role=role)
        note_change(club.pk)


@transaction.atomic
def delete(owner: Player | None, club_id: str) -> None:
    dissolve(lock_as(get_owner, owner, club_id).club)


def dissolve(club: Club) -> None:
    """Hold its lock. Its bare row stays, so that its events belong to a club that nobody is in."""
    for rows in (club.members, club.former_members, club.former_settings, club.bars, club.tables):
        rows.all().delete()
    Club.objects.filter(pk=club.pk).update(
        name="", invite=new_invite(), deleted_at=timezone.now(), edition=uuid4()
    )
    club_deleted.send(Club, club_id=club.pk)
    club_changed(club.pk)
