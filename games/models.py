import secrets
from functools import cached_property
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.verdicts import Ruling, Standing, Verdict, standing_of, verdict_of
from pyramid_engine.layout import Layout, seed_sha256
from pyramid_engine.variants import VARIANTS, Variant

if TYPE_CHECKING:
    from games.contests import Contest

PRACTICE = "practice"
"""The purpose of a deal that is public from the start, and the mode that it is played in."""

_ID_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"


def new_game_id() -> str:
    return "".join(secrets.choice(_ID_ALPHABET) for _ in range(12))


class Deal(models.Model):
    """Cards, and what the solver knows of them. Show none of it unless it `is_public`."""

    variant = models.CharField(max_length=16)
    purpose = models.CharField(max_length=16, help_text="The mode that it was dealt for.")
    seed = models.CharField(max_length=64, blank=True, help_text="Empty for a pasted deck.")
    cards = models.TextField()
    spare = models.BooleanField(default=False, help_text="Dealt ahead, and not yet given out.")
    public_at = models.DateTimeField(null=True, help_text="The deal is live until then.")
    solver_status = models.CharField(max_length=16, blank=True, help_text="Empty until solved.")
    line = models.TextField(blank=True)
    optimal = models.BooleanField(default=False)
    win_rate = models.FloatField(null=True)
    difficulty = models.CharField(max_length=16, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["variant", "seed"],
                condition=Q(purpose=PRACTICE) & ~Q(seed=""),
                name="one_practice_deal_a_seed",
            )
        ]
        indexes = [
            models.Index(
                fields=["variant", "purpose"], condition=Q(spare=True), name="spare_deals"
            ),
            models.Index(fields=["public_at"], name="live_deals"),
        ]

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @cached_property
    def layout(self) -> Layout:
        return Layout.from_names(self.rules, self.cards.split())

    @property
    def is_public(self) -> bool:
        """Whether its seed, stock and line may be shown."""
        return self.public_at is not None and self.public_at <= timezone.now()

    @property
    def public_seed(self) -> str | None:
        return self.seed if self.seed and self.is_public else None

    @property
    def seed_sha256(self) -> str:
        return seed_sha256(self.seed)

    @property
    def fewest_moves(self) -> int | None:
        """Par where `optimal` is true, and otherwise only the best known."""
        return len(self.line.split()) or None


class Game(models.Model):
    class Status(models.TextChoices):
        ACTIVE = "active"
        WON = "won"
        RESIGNED = "resigned"
        EXPIRED = "expired"

    id = models.CharField(primary_key=True, max_length=12, default=new_game_id, editable=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="games", db_index=False
    )
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games")
    mode = models.CharField(max_length=16, help_text="Its kind of contest.")
    contest_id = models.BigIntegerField(null=True, help_text="Which one it is an attempt at.")
    hinted_line = models.TextField(
        blank=True, help_text="From the deal: the win that hints follow."
    )

    # The facts of its verdict. Only `games.verdicts` draws conclusions from them.
    competes = models.BooleanField(default=False, help_text="It is played for a place.")
    first_attempt = models.BooleanField(default=False)
    assisted = models.BooleanField(default=False, help_text="It had a hint or a head start.")
    head_start = models.BooleanField(default=False, help_text="It began from a review.")
    knew_deal = models.BooleanField(default=False, help_text="From another game.")
    too_fast = models.BooleanField(default=False, help_text="Its clear was, when it was made.")
    ruling = models.CharField(max_length=16, choices=Ruling, blank=True, help_text="An admin's.")

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, help_text="When the cards were first sent.")
    deadline = models.DateTimeField(null=True)
    status = models.CharField(max_length=16, choices=Status, default=Status.ACTIVE)
    finished_at = models.DateTimeField(null=True)
    announced = models.BooleanField(default=False, help_text="Its contest has heard of its end.")

    # These follow from the log, and are committed with it.
    log_length = models.PositiveIntegerField(default=0)
    move_count = models.PositiveIntegerField(default=0)
    taken = models.BigIntegerField(default=0, help_text="A bit for each cleared pyramid place.")
    pass_number = models.PositiveSmallIntegerField(default=1)
    time_ms = models.BigIntegerField(null=True, help_text="Of the winning move.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["contest_id", "mode", "player"],
                condition=Q(first_attempt=True),
                name="one_first_attempt_a_contest",
            )
        ]
        indexes = [
            models.Index(fields=["player", "-created_at"], name="games_of_a_player"),
            models.Index(
                fields=["contest_id", "mode", "player"],
                condition=Q(contest_id__isnull=False),
                name="attempts_at_a_contest",
            ),
            models.Index(fields=["deadline"], condition=Q(announced=False), name="games_to_expire"),
            models.Index(
                fields=["finished_at"], condition=Q(announced=False), name="games_to_announce"
            ),
            models.Index(fields=["created_at"], name="games_by_day"),
            models.Index(fields=["finished_at"], condition=Q(too_fast=True), name="hasty_clears"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return f"/games/{self.id}/"

    @property
    def contest(self) -> "Contest":
        from games.contests import kind_named  # Contests are built on these models.

        return kind_named(self.mode)(self)

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self)

    @property
    def standing(self) -> Standing:
        return standing_of(self, places_held_clears=self.contest.places_held_clears)

    @property
    def claimed_ms(self) -> int | None:
        """The time to show for it: that of its win, if it was played from the deal."""
        return self.time_ms if self.verdict.is_timed else None

    @property
    def is_won(self) -> bool:
        return self.status == self.Status.WON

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
