"""A club as it is, what it was when each season closed, and its tables."""

import secrets
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from dailies.models import Daily
from games.ranking import Order

MAX_NAME_LENGTH = 60
MAX_MEMBERS = 500
MAX_CLUBS_A_PLAYER = 20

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
    edition = models.UUIDField(default=uuid4, help_text="New whenever its tables are written.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.pk}/"

    def size(self) -> int:
        return self.members.filter(player__is_active=True).count()

    def table_url(self, period: str) -> str:
        return f"/clubs/{self.pk}/table/{period}/"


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

    @property
    def seniority(self) -> int:
        """The owner's is lowest."""
        return Role.values.index(self.role)


class FormerMember(models.Model):
    """A membership that has ended. Seasons that closed during it still count it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="former_members")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="former_memberships"
    )
    joined_at = models.DateTimeField()
    left_at = models.DateTimeField()


class FormerSetting(models.Model):
    """What a club followed before a change. Seasons that closed by then keep to it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="former_settings")
    variant = models.CharField(max_length=16)
    by = models.CharField(max_length=8)
    until = models.DateTimeField()


class Bar(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="bars", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="club_bars")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_bar_a_club")]


class KeptAttempt(models.Model):
    """All that stays of a deleted player's first attempt, on which others' closed points rest."""

    daily = models.ForeignKey(Daily, models.PROTECT, related_name="+", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    time_ms = models.BigIntegerField(null=True, help_text="Empty unless it was a ranked clear.")
    move_count = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["daily", "player"], name="one_kept_attempt_a_daily")
        ]


class SeasonTable(models.Model):
    """Follows from the rows above and the games. It is stored once someone has looked at it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="tables", db_index=False)
    season = models.CharField(max_length=8, help_text="As in 2026-W05 or 2026-01.")
    first = models.DateField()
    last = models.DateField()
    variant = models.CharField(max_length=16)
    by = models.CharField(max_length=8)
    lines = models.JSONField(help_text="A `clubs.scoring.Line` for each player, best first.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "season"], name="one_table_a_season")
        ]


class Change(models.Model):
    """Something that a club's tables have still to take in. Adding one waits for no lock.

    With a variant, an attempt at that date's daily changed. With a date alone, any season that
    ends then or later may have. With neither, only what the pages say beside the points.
    """

    # Checking the key would make a win wait for a club whose link is being renewed.
    club = models.ForeignKey(Club, models.CASCADE, related_name="changes", db_constraint=False)
    date = models.DateField(null=True)
    variant = models.CharField(max_length=16, blank=True)
