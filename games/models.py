import secrets
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from pyramid_engine.layout import Layout, seed_sha256
from pyramid_engine.variants import VARIANTS, Variant

_ID_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
DAILY_OVERTIME = timedelta(hours=1)


def new_game_id() -> str:
    return "".join(secrets.choice(_ID_ALPHABET) for _ in range(12))


def midnight_after(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time.min, UTC)


class Deal(models.Model):
    """Cards, and what the solver knows of them. Ask `games.visibility` before showing any."""

    class Purpose(models.TextChoices):
        DAILY = "daily"
        RACE = "race"
        PRACTICE = "practice"

    variant = models.CharField(max_length=16)
    purpose = models.CharField(max_length=16, choices=Purpose)
    seed = models.CharField(max_length=64, blank=True, help_text="Empty for a pasted deck.")
    cards = models.TextField()
    spare = models.BooleanField(default=False, help_text="Dealt ahead, and not yet given out.")
    public_at = models.DateTimeField(null=True, help_text="The deal is live until then.")
    verdict = models.CharField(max_length=16, blank=True, help_text="Empty until it is solved.")
    line = models.TextField(blank=True)
    optimal = models.BooleanField(default=False)
    win_rate = models.FloatField(null=True)
    difficulty = models.CharField(max_length=16, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["variant", "seed"],
                condition=Q(purpose="practice") & ~Q(seed=""),
                name="one_practice_deal_a_seed",
            )
        ]
        indexes = [
            models.Index(fields=["variant", "purpose"], condition=Q(spare=True), name="spare_deals")
        ]

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @cached_property
    def layout(self) -> Layout:
        return Layout.from_names(self.rules, self.cards.split())

    @property
    def seed_sha256(self) -> str:
        return seed_sha256(self.seed)

    @property
    def fewest_moves(self) -> int | None:
        """Par where `optimal` is true, and otherwise only the best known."""
        return len(self.line.split()) or None


class Daily(models.Model):
    variant = models.CharField(max_length=16)
    date = models.DateField()
    deal = models.OneToOneField(Deal, models.PROTECT)

    class Meta:
        verbose_name_plural = "dailies"
        constraints = [models.UniqueConstraint(fields=["date", "variant"], name="one_daily_a_date")]

    def __str__(self) -> str:
        return f"{self.rules.name}, {self.date}"

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def ends_at(self) -> datetime:
        """Midnight, after which no attempt that counts may begin."""
        return midnight_after(self.date)

    @property
    def closes_at(self) -> datetime:
        return self.ends_at + DAILY_OVERTIME


class Game(models.Model):
    class Mode(models.TextChoices):
        DAILY = "daily"
        PRACTICE = "practice"
        RACE = "race"
        GHOST = "ghost"

    class Status(models.TextChoices):
        ACTIVE = "active"
        WON = "won"
        RESIGNED = "resigned"
        EXPIRED = "expired"

    class Standing(models.TextChoices):
        RANKED = "ranked"
        RETRY = "retry"
        ASSISTED = "assisted"
        HELD = "held"
        PRACTICE = "practice"

    class Ruling(models.TextChoices):
        APPROVED = "approved"
        STRUCK = "struck"

    id = models.CharField(primary_key=True, max_length=12, default=new_game_id, editable=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="games", db_index=False
    )
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games")
    daily = models.ForeignKey(Daily, models.PROTECT, null=True, related_name="games")
    mode = models.CharField(max_length=16, choices=Mode)
    standing = models.CharField(max_length=16, choices=Standing)
    first_attempt = models.BooleanField(default=False, help_text="At its daily.")
    assisted = models.BooleanField(default=False, help_text="It had a hint or a head start.")
    hinted_line = models.TextField(
        blank=True, help_text="From the deal: the win that hints follow."
    )
    ruling = models.CharField(max_length=16, choices=Ruling, blank=True, help_text="An admin's.")

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, help_text="When the cards were first sent.")
    deadline = models.DateTimeField(null=True)
    status = models.CharField(max_length=16, choices=Status, default=Status.ACTIVE)
    finished_at = models.DateTimeField(null=True)
    announced = models.BooleanField(default=False, help_text="`game_finished` was sent for it.")

    # These follow from the log, and are committed with it.
    log_length = models.PositiveIntegerField(default=0)
    move_count = models.PositiveIntegerField(default=0)
    taken = models.BigIntegerField(default=0, help_text="A bit for each cleared pyramid place.")
    pass_number = models.PositiveSmallIntegerField(default=1)
    time_ms = models.BigIntegerField(null=True, help_text="Of the winning move.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["daily", "player"],
                condition=Q(first_attempt=True),
                name="one_first_attempt_a_daily",
            )
        ]
        indexes = [
            models.Index(fields=["player", "-created_at"], name="games_of_a_player"),
            models.Index(fields=["deadline"], condition=Q(announced=False), name="games_to_expire"),
            models.Index(
                fields=["finished_at"], condition=Q(announced=False), name="games_to_announce"
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return f"/games/{self.id}/"

    @property
    def cleared(self) -> int:
        return self.taken.bit_count()

    @property
    def is_over(self) -> bool:
        return self.status != self.Status.ACTIVE


class LoggedMove(models.Model):
    """An entry of the append-only log. Only `games.log` writes it."""

    pk = models.CompositePrimaryKey("game", "seq")
    game = models.ForeignKey(Game, models.CASCADE, related_name="log", db_index=False)
    seq = models.PositiveIntegerField()
    move = models.CharField(max_length=8)
    at_ms = models.BigIntegerField(help_text="The server's time of arrival, since the start.")
