from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy

from clubs.models import Club
from games.models import Game
from players.models import Player
from tournaments.models import Tournament

MAX_NOTE_LENGTH = 500
NETWORKS_KEPT = timedelta(days=7)
REPORTS_KEPT = timedelta(days=90)

Subject = Player | Game | Club | Tournament


class Report(models.Model):
    """It has one subject, in the field that is named after the subject's model."""

    class Reason(models.TextChoices):
        NAME = "name", gettext_lazy("The name is offensive, advertises or impersonates")
        CHEATING = "cheating", gettext_lazy("It looks like cheating")
        OTHER = "other", gettext_lazy("Something else")

    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="+")
    reason = models.CharField(max_length=16, choices=Reason)
    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    settled_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        verbose_name = verbose_name_plural = "queue"

    @property
    def subject(self) -> Subject:
        subject = self.player or self.game or self.club or self.tournament
        assert subject is not None, "A report has a subject."
        return subject


class Origin(models.Model):
    """Where an attempt at a daily was begun."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    network = models.CharField(max_length=32, db_index=True, help_text="A keyed hash.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)


class Evidence(models.Model):
    """What a first attempt's clear of a daily shows. The row is made by whoever is to weigh it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="evidence")
    claimed_at = models.DateTimeField(null=True, help_text="Null once it has been weighed.")
    signs = models.JSONField(null=True)
    over_par = models.IntegerField(default=0)
    neighbours = models.PositiveIntegerField(default=0)
    is_flagged = models.BooleanField(default=False, help_text="It made its player a suspect.")
    is_settled = models.BooleanField(default=False, help_text="It counts no more.")

    class Meta:
        indexes = [
            models.Index(
                fields=["game"], condition=Q(is_flagged=True, is_settled=False), name="suspects"
            ),
            models.Index(
                fields=["claimed_at"], condition=Q(claimed_at__isnull=False), name="being_weighed"
            ),
        ]
