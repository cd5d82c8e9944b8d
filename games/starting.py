"""Beginning and resuming games."""

from django.db import transaction
from django.utils import timezone

from games import ending
from games.models import Daily, Deal, Game
from games.standings import daily_standing
from players.lookup import lock_player
from players.models import Player
from pyramid_web import limits


def start_daily(player: Player, daily: Daily) -> Game:
    """Resume the player's unfinished attempt, or begin the next. After its date, it is practice."""
    attempts = Game.objects.filter(player=player, daily=daily)
    ending.expire_overdue(attempts)
    with transaction.atomic():
        lock_player(player)  # So that a double tap begins one game.
        unfinished = attempts.filter(status=Game.Status.ACTIVE).order_by("created_at")
        if game := unfinished.first():
            return game
        limits.NEW_GAMES.spend(player.pk)
        game = Game(player=player, deal=daily.deal, daily=daily, mode=Game.Mode.DAILY)
        if timezone.now() < daily.ends_at:
            game.first_attempt = not attempts.exists()
            game.deadline = daily.closes_at
            game.standing = daily_standing(game)
        else:
            game.standing = Game.Standing.PRACTICE
        game.save(force_insert=True)
        return game


@transaction.atomic
def start_practice(player: Player, deal: Deal, *, resume: bool = False) -> Game:
    lock_player(player)
    unfinished = player.games.filter(deal=deal, mode=Game.Mode.PRACTICE, status=Game.Status.ACTIVE)
    if resume and (game := unfinished.order_by("-created_at").first()):
        return game
    return Game.objects.create(
        player=player, deal=deal, mode=Game.Mode.PRACTICE, standing=Game.Standing.PRACTICE
    )
