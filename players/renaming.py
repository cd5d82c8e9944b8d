"""Giving a player a name that nobody else has, or seems to have."""

from django.db import IntegrityError, transaction
from django.http import HttpRequest

from players import holdings
from players.guests import ensure_player, viewer
from players.lookup import lock_player
from players.models import Player
from players.names import NAME_TAKEN, clean_name
from pyramid_web import limits
from pyramid_web.refusals import ConflictError


class NameTakenError(ConflictError):
    def __init__(self) -> None:
        super().__init__("name_taken", NAME_TAKEN)


def available_name(text: str, player: Player | None) -> str:
    """The cleaned name, if this player, or a newcomer, may have it."""
    name = clean_name(text)
    holders = Player.objects.named_like(name)
    if (holders.exclude(pk=player.pk) if player and player.pk else holders).exists():
        raise NameTakenError
    return name


def rename(player: Player, text: str) -> None:
    name = available_name(text, player)
    try:
        with transaction.atomic():
            renamed = lock_player(player)
            renamed.name = name
            renamed.save(update_fields=["name"])
            for holding in holdings.in_order():
                holding.rename(renamed)
    except IntegrityError:
        raise NameTakenError from None
    player.refresh_from_db()


def rename_viewer(request: HttpRequest, text: str) -> Player:
    # Checked first, so that a refused request makes no guest.
    available_name(text, viewer(request))
    player = ensure_player(request)
    limits.RENAMES.spend(player.pk)
    rename(player, text)
    return player
