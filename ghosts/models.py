from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.attempts import attempts_at
from games.models import Game, new_game_id
from games.verdicts import Reason, Verdict

MODE = "ghost"


class Challenge(models.Model):
    """A finished game, the ghost, that anyone who has the code can play against."""

    code = models.CharField(max_length=12, unique=True, default=new_game_id, editable=False)
    game = models.OneToOneField(Game, models.CASCADE, related_name="challenge")
    knew_deal = models.BooleanField(help_text="The ghost's player had played these cards before.")
    steps = models.JSONField(help_text="The ghost's progress, as `ghosts.trail.Footprint`s.")
    created_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("ghosts:challenge", args=[self.code])

    @property
    def attempts(self) -> models.QuerySet[Game]:
        """Everybody's, oldest first."""
        return attempts_at(MODE, self.pk)

    @property
    def verdict(self) -> Verdict:
        """Of the ghost, which may well have been a practice game."""
        verdict = self.game.verdict.without(Reason.PRACTICE)
        return verdict.plus(Reason.KNEW_DEAL) if self.knew_deal else verdict

    @property
    def can_be_beaten(self) -> bool:
        """A ghost that had hints still sets a mark. One with no time, or struck, does not."""
        return self.verdict.is_timed and Reason.STRUCK not in self.verdict.reasons
