from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models import Game, new_game_id


class Challenge(models.Model):
    """A finished game, the ghost, that anyone who has the code can play against."""

    code = models.CharField(max_length=12, unique=True, default=new_game_id, editable=False)
    game = models.OneToOneField(Game, models.CASCADE, related_name="challenge")
    knew_deal = models.BooleanField(help_text="The ghost's player had played these cards before.")
    steps = models.JSONField(help_text="The ghost's progress, as `races.ghosts.trail.Step`s.")
    created_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("ghosts:challenge", args=[self.code])


class Attempt(models.Model):
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="attempts")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="ghost_attempts"
    )
    game = models.OneToOneField(Game, models.CASCADE, related_name="ghost_attempt")
    is_first = models.BooleanField()
    knew_deal = models.BooleanField(help_text="The player has played these cards in another game.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["challenge", "player"],
                condition=Q(is_first=True),
                name="one_first_attempt_a_challenge",
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("ghosts:attempt", args=[self.game_id])
