from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models import Game


class Review(models.Model):
    """It gives the whole deal away. Ask `games.reviews.requests` before showing it."""

    class State(models.TextChoices):
        WORKING = "working"
        DONE = "done"
        FAILED = "failed"

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    state = models.CharField(max_length=16, choices=State, default=State.WORKING)
    percent = models.PositiveSmallIntegerField(default=0)
    report = models.JSONField(null=True, help_text="A `pyramid_engine.review.report.Report`.")
    accuracy = models.PositiveSmallIntegerField(null=True, help_text="The report's, for charts.")

    asker = models.CharField(max_length=16, blank=True, help_text="A keyed hash, while working.")
    notes = models.JSONField(default=dict, help_text="The work so far.")
    due_at = models.DateTimeField(default=timezone.now, help_text="When a process may take it up.")
    lease = models.CharField(max_length=16, blank=True, help_text="Of the last to take it up.")
    failures = models.PositiveSmallIntegerField(default=0, help_text="In a row.")

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(state="working"), name="reviews_to_work_on")
        ]


class EarlyReview(models.Model):
    """Its player accepted the warning, and opened their review while the deal was live."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    opened_at = models.DateTimeField()
