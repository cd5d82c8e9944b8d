from django.db import models


class ReserveDeal(models.Model):
    """A winnable deal for play offline. It is no `Deal`, so no game on the site can be dealt it."""

    variant = models.CharField(max_length=16)
    number = models.PositiveIntegerField(help_text="Its place in its variant's sequence, from 0.")
    cards = models.TextField()
    line = models.TextField()
    optimal = models.BooleanField()
    difficulty = models.CharField(max_length=16)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["variant", "number"], name="one_reserve_deal_a_number")
        ]

    @property
    def fewest_moves(self) -> int:
        return len(self.line.split())
