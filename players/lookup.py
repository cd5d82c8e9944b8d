from django.utils.translation import gettext as _

from players.models import Player
from pyramid_web.refusals import ForbiddenError, NotFoundError


def get_player(player_id: int) -> Player:
    """A player who is neither banned nor deleted."""
    player = Player.objects.filter(pk=player_id, is_active=True).first()
    if player is None:
        raise NotFoundError("no_player", _("There is no such player. They may have left."))
    return player


def lock_player(player: Player) -> Player:
    """The player as they are now, held until the transaction ends against a merge or a deletion."""
    present = Player.objects.filter(pk=player.pk, deleted_at=None)
    locked = present.select_for_update(no_key=True).first()
    if locked is None:
        raise ForbiddenError("signed_out", _("You were signed out."))
    return locked
