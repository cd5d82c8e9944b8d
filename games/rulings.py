"""An admin's word on a clear, in any contest."""

from django.db import transaction
from django.db.models import QuerySet

from games.models import Game
from games.verdicts import Reason, Ruling, having


def open_to_ruling() -> QuerySet[Game]:
    """The clears that something could count."""
    clears = Game.objects.filter(status=Game.Status.WON)
    return clears.exclude(having({Reason.ASSISTED, Reason.HEAD_START}))


@transaction.atomic
def rule(game_id: str, ruling: Ruling) -> bool:
    """Approve or strike a clear, at any time and as often as need be. False for any other game."""
    game = open_to_ruling().select_for_update(no_key=True).filter(pk=game_id).first()
    if game is None:
        return False
    game.ruling = ruling
    game.save(update_fields=["ruling"])
    game.contest.on_ruled()
    return True
