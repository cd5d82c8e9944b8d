"""Ratings follow races."""

from typing import Any

from django.dispatch import receiver

from leaderboards.ratings import ledger
from races.models import Race
from races.signals import race_amended, race_finished


@receiver(race_finished)
def rate_race(race: Race, **_: Any) -> None:
    if race.is_public:
        ledger.rate(race)


@receiver(race_amended)
def rate_race_again(race: Race, **_: Any) -> None:
    if race.is_public:
        ledger.rate_again(race)
