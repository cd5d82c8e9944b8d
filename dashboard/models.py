from django.db import models


class Day(models.Model):
    """One UTC date's counts. They name nobody, and can be deleted and counted again."""

    date = models.DateField(primary_key=True)
    counted_at = models.DateTimeField()
    players = models.PositiveIntegerField(help_text="Who began a game.")
    new_players = models.PositiveIntegerField(help_text="Of those, who joined that day.")
    back_next_day = models.PositiveIntegerField(help_text="Who joined the day before.")
    back_next_week = models.PositiveIntegerField(help_text="Who joined seven days before.")
    games = models.PositiveIntegerField()
    races = models.PositiveIntegerField()
    clubs = models.PositiveIntegerField(help_text="Founded.")
    levels = models.JSONField(help_text="By difficulty: `tries`, `clears`, `no_undo`, `simulated`.")
