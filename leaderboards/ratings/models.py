"""All of it follows from the stored races. Only `leaderboards.ratings.ledger` writes it."""

from django.conf import settings
from django.db import models

from leaderboards.ratings.skill import Skill
from pyramid_engine.variants import VARIANTS, Variant
from races.models import Race

PROVISIONAL_RACES = 5


class Ladder(models.Model):
    """A row to lock, so that the races of a variant are rated one at a time."""

    variant = models.CharField(primary_key=True, max_length=16)


class StoredSkill(models.Model):
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    variant = models.CharField(max_length=16)
    mu = models.FloatField()
    sigma = models.FloatField()
    races = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    points = models.IntegerField()

    class Meta:
        abstract = True

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma, self.races, self.wins)

    @property
    def is_provisional(self) -> bool:
        return self.races < PROVISIONAL_RACES


class Rating(StoredSkill):
    """A player's rating now: a copy of their latest change, for the board to sort."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "variant"], name="one_rating_a_variant")
        ]
        indexes = [models.Index(fields=["variant", "-points"], name="ratings_board")]


class RatingChange(StoredSkill):
    """A player's rating as one race left it."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="rating_changes", db_index=False)
    gain = models.IntegerField(help_text="In points; negative for a loss.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["race", "player"], name="one_rating_change_a_race"),
            models.UniqueConstraint(
                fields=["player", "variant", "races"], name="one_line_of_rating_changes"
            ),
        ]
