"""An admin's word on a clear of a daily."""

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from games.models import Game
from games.standings import daily_standing

game_ruled = Signal()
"""`game`: was approved or struck. Sent inside the transaction that makes it true."""


def open_to_ruling() -> QuerySet[Game]:
    """The clears that boards or streaks can count."""
    uncounted = (Game.Standing.PRACTICE, Game.Standing.ASSISTED)
    clears = Game.objects.filter(daily__isnull=False, status=Game.Status.WON)
    return clears.exclude(standing__in=uncounted)


@transaction.atomic
def rule(game_id: str, ruling: Game.Ruling) -> bool:
    """Approve or strike a clear, at any time and as often as need be. False for any other game."""
    game = open_to_ruling().select_for_update(no_key=True).filter(pk=game_id).first()
    if game is None:
        return False
    game.ruling = ruling
    game.standing = daily_standing(game)
    game.save(update_fields=["ruling", "standing"])
    game_ruled.send(Game, game=game)
    return True
