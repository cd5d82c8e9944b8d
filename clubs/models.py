import secrets

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.ranking import Order

MAX_NAME_LENGTH = 40

_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"


def new_club_id() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(10))


def new_invite() -> str:
    """80 bits, as it is all that keeps a stranger out."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(16))


class Club(models.Model):
    """A deleted club keeps its row, with no name and no members: what was its own stays private."""

    id = models.CharField(primary_key=True, max_length=10, default=new_club_id, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    invite = models.CharField(max_length=16, unique=True, default=new_invite)
    variant = models.CharField(max_length=16, help_text="The daily that it follows.")
    by = models.CharField(max_length=8, default=Order.TIME.value)
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, editable=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.pk}/"


class Role(models.TextChoices):
    OWNER = "owner"
    ORGANISER = "organiser"
    MEMBER = "member"


class Member(models.Model):
    """One who is in the club now."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_membership_a_club"),
            models.UniqueConstraint(
                fields=["club"], condition=Q(role=Role.OWNER), name="one_owner_a_club"
            ),
        ]

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER

    @property
    def is_organiser(self) -> bool:
        """The owner is one too."""
        return self.role != Role.MEMBER
