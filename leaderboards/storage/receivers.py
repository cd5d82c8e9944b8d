"""Keeps the boards in step with news of dailies."""

from typing import Any

from django.dispatch import receiver

from dailies.signals import clear_ruled, dailies_cleared, first_attempt_begun
from games.models import Game
from leaderboards.storage import locks, results, streaks


@receiver(first_attempt_begun)
def count_first_attempt(game: Game, **_: Any) -> None:
    """The share who cleared a daily is of all who began it, so it cannot wait for their ends."""
    locks.lock_rows_of([game.player_id])
    results.count_as_tried(game)


@receiver(dailies_cleared)
def count_clears(games: list[Game], **_: Any) -> None:
    player_ids = {game.player_id for game in games}
    locks.lock_rows_of(player_ids)
    streaks.extend(games)
    results.refresh(player_ids, {game.contest_id or 0 for game in games})


@receiver(clear_ruled)
def count_again(game: Game, **_: Any) -> None:
    locks.lock_rows_of([game.player_id])
    streaks.refresh([game.player_id])
    results.refresh([game.player_id], [game.contest_id or 0])
