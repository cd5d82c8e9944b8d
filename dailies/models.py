from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models import Deal
from pyramid_engine.variants import VARIANTS, Variant

MODE = "daily"
OVERTIME = timedelta(hours=1)


def midnight_after(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time.min, UTC)


def oldest_open_date() -> date:
    """Today, or yesterday until it closes."""
    return (timezone.now() - OVERTIME).date()


class Phase(StrEnum):
    LIVE = "live"
    CLOSING = "closing"
    """Its day is over, and attempts begun on it may still finish."""
    CLOSED = "closed"


class Daily(models.Model):
    variant = models.CharField(max_length=16)
    date = models.DateField()
    deal = models.OneToOneField(Deal, models.PROTECT)

    class Meta:
        db_table = "games_daily"  # Its name in released databases.
        verbose_name_plural = "dailies"
        constraints = [models.UniqueConstraint(fields=["date", "variant"], name="one_daily_a_date")]

    def __str__(self) -> str:
        return f"{self.rules.name}, {self.date}"

    def get_absolute_url(self) -> str:
        return reverse("daily-board", args=[self.variant, self.date])

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def phase(self) -> Phase:
        now = timezone.now()
        return (
            Phase.LIVE
            if now < self.ends_at
            else Phase.CLOSING
            if now < self.closes_at
            else Phase.CLOSED
        )

    @property
    def ends_at(self) -> datetime:
        """Midnight, after which no attempt that counts may begin."""
        return midnight_after(self.date)

    @property
    def closes_at(self) -> datetime:
        return self.ends_at + OVERTIME
