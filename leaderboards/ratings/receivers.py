"""Ratings follow races. Of the news of players, only the export concerns them.

A guest is never rated, so a merge has nothing to move. A deleted player's rows stay, under no name
and off the board, as their rivals' ratings were worked out from them.
"""

from typing import Any

from django.dispatch import receiver

from leaderboards.ratings import ledger, queries
from players.models import Player
from players.signals import player_exporting
from races.models import Race
from races.signals import race_finished


@receiver(race_finished)
def rate_race(race: Race, **_: Any) -> None:
    if race.is_public:
        ledger.rate(race)


@receiver(player_exporting)
def export_ratings(player: Player, **_: Any) -> dict[str, object]:
    return {
        "ratings": [
            {
                "variant": rating.variant,
                "rating": rating.points,
                "mu": rating.mu,
                "sigma": rating.sigma,
                "races": rating.races,
                "wins": rating.wins,
                "history": [
                    {"race": change.race.code, "rating": change.points, "gain": change.gain}
                    for change in queries.history_of(player, rating.variant)
                ],
            }
            for rating in queries.ratings_of(player)
        ]
    }
