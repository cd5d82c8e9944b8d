"""Who follows whom. Following is one-way, and needs no consent: it only narrows boards."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from players.lookup import lock_player
from players.models import Follow, Player
from pyramid_web.refusals import ConflictError, RefusalError

MAX_FOLLOWED = 500


def followed_by(player: Player) -> QuerySet[Player]:
    return Player.objects.filter(followers__follower=player, is_active=True)


def followed_ids(player: Player | None) -> set[int]:
    return set(player.follows.values_list("followed", flat=True)) if player else set()


@transaction.atomic
def follow(player: Player, other: Player) -> None:
    if player.pk == other.pk:
        raise RefusalError("follow_self", _("You cannot follow yourself."))
    if other.is_rival:
        raise RefusalError("follow_rival", _("A computer rival is on no board to follow it on."))
    lock_player(player)
    if followed_by(player).exclude(pk=other.pk).count() >= MAX_FOLLOWED:
        message = ngettext(
            "You can follow up to %(count)s player.",
            "You can follow up to %(count)s players.",
            MAX_FOLLOWED,
        )
        raise ConflictError("follow_limit", message % {"count": MAX_FOLLOWED})
    Follow.objects.get_or_create(follower=player, followed=other)


def unfollow(player: Player, other: Player) -> None:
    player.follows.filter(followed=other).delete()
