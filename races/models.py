from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from clubs.models import Club
from games.models import Deal, Game
from pyramid_engine.variants import VARIANTS, Variant
from races import codes

MODE = "race"
MIN_RACERS = 2
MAX_RACERS = 50
MAX_IN_A_ROUND = 200

PEOPLE = Q(level="")
"""Narrows seats to those that are not a computer rival's."""


class Phase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    FINISHED = "finished"

    @classmethod
    def of(cls, starts_at: datetime | None, finished_at: datetime | None) -> "Phase":
        """A phase is never stored, so no process has to be alive to change it."""
        if finished_at:
            return cls.FINISHED
        if starts_at is None:
            return cls.LOBBY
        return cls.COUNTDOWN if timezone.now() < starts_at else cls.RUNNING


class Unrated(models.TextChoices):
    """Why a race with enough rated racers is not rated."""

    NO_CLEAR = "no_clear"
    TOO_OFTEN = "too_often"


class Race(models.Model):
    """A room, and the one race run in it. Lock a player's and a game's row before a race's."""

    code = models.CharField(max_length=codes.LENGTH, unique=True, default=codes.new_code)
    variant = models.CharField(max_length=16)
    deal = models.OneToOneField(Deal, models.PROTECT)
    difficulty = models.CharField(
        max_length=16, blank=True, help_text="As chosen for its deal and its rematches'. Or any."
    )
    is_public = models.BooleanField(default=False)
    gathering = models.BooleanField(default=False, help_text="Quick race last opened this room.")
    limit_s = models.PositiveIntegerField()
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    barred = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="barred_from")
    awaited: "models.ManyToManyField[Racer, Any]" = models.ManyToManyField(
        "Racer", related_name="+", help_text="Seats of the race before, until their players come."
    )

    club = models.ForeignKey(
        Club, models.PROTECT, null=True, related_name="races", help_text="It is for them alone."
    )
    screen_key = models.CharField(
        max_length=codes.KEY_LENGTH, blank=True, help_text="Opens a club's race to a big screen."
    )
    event_url = models.CharField(
        max_length=40, blank=True, help_text="The page of the event that it is a round of."
    )
    cut_short = models.BooleanField(default=False, help_text="Its limit was lowered in play.")
    hurried = models.BooleanField(
        default=False, help_text="Only computer rivals were left, and they were not waited for."
    )

    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")
    series = models.CharField(max_length=codes.LENGTH, db_index=True, help_text="Its first code.")
    number = models.PositiveIntegerField(default=1, help_text="In its series, or its event.")

    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now, help_text="When a racer last acted.")
    waits_until = models.DateTimeField(null=True, help_text="Then it starts with those ready.")
    starts_at = models.DateTimeField(null=True, help_text="The end of the countdown.")
    finished_at = models.DateTimeField(null=True, db_index=True)
    unrated = models.CharField(max_length=16, choices=Unrated, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["variant"],
                condition=Q(gathering=True, starts_at=None),
                name="one_gathering_room_a_variant",
            ),
            models.CheckConstraint(
                condition=Q(event_url="") | Q(starts_at__isnull=False, is_public=False),
                name="a_round_has_no_lobby_or_rating",
            ),
            models.CheckConstraint(
                condition=Q(club=None) | Q(is_public=False), name="a_club_race_is_not_public"
            ),
        ]
        indexes = [
            models.Index(fields=["starts_at"], condition=Q(finished_at=None), name="open_races")
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        """A round has no page of its own: it is played and watched at its event's."""
        return self.event_url or f"/race/{self.code}/"

    @property
    def is_round(self) -> bool:
        """Its event seats its racers and starts it. It has no host, lobby, rematch or rating."""
        return bool(self.event_url)

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def phase(self) -> Phase:
        return Phase.of(self.starts_at, self.finished_at)

    @property
    def ends_at(self) -> datetime | None:
        return self.starts_at and self.starts_at + timedelta(seconds=self.limit_s)


class Racer(models.Model):
    """A seat. It has a game from the countdown on, and a place once the race has finished."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="racers")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seats")
    ready = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    quick = models.BooleanField(default=False, help_text="It was taken by Quick race.")
    seen_at = models.DateTimeField(default=timezone.now, help_text="Other than on the race socket.")
    dropped_at = models.DateTimeField(
        null=True, help_text="When a race socket last closed, or was promised."
    )
    game = models.OneToOneField(Game, models.PROTECT, null=True)
    place = models.PositiveSmallIntegerField(null=True)
    rateable = models.BooleanField(
        default=False, help_text="At the finish: a public race, and an account's first seat."
    )
    rated = models.BooleanField(default=False, help_text="It is rateable, and its result counts.")
    second_seat = models.BooleanField(
        default=False, help_text="It was a guest's, who then signed in as another of the racers."
    )
    level = models.CharField(max_length=16, blank=True, help_text="Of a computer rival.")
    pace_ms = models.PositiveIntegerField(null=True, help_text="A rival's usual time for a move.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["race", "player"], condition=Q(second_seat=False), name="one_seat_a_player"
            )
        ]

    @property
    def is_rival(self) -> bool:
        return bool(self.level)

    @property
    def earned_place(self) -> int | None:
        """The place to show and to honour. Sitting a race out, or a struck clear, earns none."""
        game = self.game
        return self.place if game and game.cleared and game.verdict.is_earned else None


class Lease(models.Model):
    """A server process's word that it is alive. Its connections count only until it runs out."""

    id = models.CharField(primary_key=True, max_length=16)
    expires_at = models.DateTimeField()


class Connection(models.Model):
    """A player has a race open on some process. Plain values, so that writing one never waits."""

    lease = models.ForeignKey(Lease, models.CASCADE, related_name="connections")
    code = models.CharField(max_length=codes.LENGTH)
    player_id = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["code", "player_id", "lease"], name="one_connection")
        ]


class TableConnection(models.Model):
    """A race's game has its own socket open on some process. A program may hold no other."""

    lease = models.ForeignKey(Lease, models.CASCADE, related_name="tables")
    game_id = models.CharField(max_length=12)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game_id", "lease"], name="one_table_connection")
        ]


class RivalClaim(models.Model):
    """The one process that plays a computer rival's game, for as long as its lease runs."""

    game_id = models.CharField(primary_key=True, max_length=12)
    lease = models.ForeignKey(Lease, models.CASCADE, related_name="rivals")
