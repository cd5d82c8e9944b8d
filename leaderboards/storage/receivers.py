"""Keeps the boards in step with news of dailies."""

from typing import Any

from django.dispatch import receiver

from dailies.signals import clear_changed, first_attempt_begun
from games.models import Game
from leaderboards.storage import results, streaks
from leaderboards.storage.locking import boards_locked


@receiver(first_attempt_begun)
def count_first_attempt(game: Game, **_: Any) -> None:
    """The share who cleared a daily is of all who began it, so it cannot wait for their ends."""
    with boards_locked():
        results.refresh(game.player_id, game.contest_id)


@receiver(clear_changed)
def count_clear(game: Game, **_: Any) -> None:
    with boards_locked():
        results.refresh(game.player_id, game.contest_id)
        streaks.refresh(game.player_id)
