from typing import Any

from leaderboards.ratings import queries
from leaderboards.ratings.models import Rating, RatingChange
from players import holdings
from players.models import Player


@holdings.register
class Ratings(holdings.Holding):
    """A guest is never rated, so a merge has nothing to move. A deleted player's rows stay, under
    no name and off the board, as their rivals' ratings were worked out from them."""

    stage = holdings.Stage.RATINGS
    models = (Rating, RatingChange)

    def export(self, player: Player) -> dict[str, Any]:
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
