"""Keeps the boards in step with news of games and players."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from games.models import Game
from games.rulings import game_ruled
from games.signals import game_finished
from leaderboards.models import Result, Streak
from leaderboards.storage import results, streaks, totals
from leaderboards.storage.locking import boards_locked
from players.models import Player
from players.signals import guest_merging, player_changed, player_erasing


@receiver(post_save, sender=Game)
def count_first_attempt(instance: Game, created: bool, raw: bool, **_: Any) -> None:
    """The share who cleared a daily is of all who began it, so it cannot wait for their ends."""
    if created and instance.first_attempt and not raw:
        with boards_locked():
            results.refresh(instance.player_id, instance.daily_id)


@receiver([game_finished, game_ruled])
def count_clear(game: Game, **_: Any) -> None:
    if game.daily_id and game.status == Game.Status.WON and game.standing != Game.Standing.PRACTICE:
        with boards_locked():
            results.refresh(game.player_id, game.daily_id)
            streaks.refresh(game.player_id)


@receiver(guest_merging)
def forget_guest(guest: Player, **_: Any) -> None:
    """The games come back as the account's with the `player_changed` that follows."""
    forget_player(guest)


@receiver(player_erasing)
def forget_player(player: Player, **_: Any) -> None:
    with boards_locked():
        results.replace(Result.objects.filter(player=player), [])
        Streak.objects.filter(player=player).delete()


@receiver(player_changed)
def recount_player(player: Player, **_: Any) -> None:
    with boards_locked():
        results.refresh(player.pk)
        totals.note_sign_up(player.pk)
        streaks.refresh(player.pk)
