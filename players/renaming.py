"""Giving a player a name that nobody else has, or seems to have."""

from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from players import holdings
from players.guests import ensure_player, made_up_names, viewer
from players.lookup import lock_player
from players.models import Player
from players.names import NAME_TAKEN, clean_name
from players.screening import screen
from pyramid_web import limits
from pyramid_web.refusals import ConflictError, ForbiddenError

_NAMES_KEPT = 50


class NameTakenError(ConflictError):
    def __init__(self, *, may_be_own: bool = False) -> None:
        way_back = _("If it is yours, sign in, or enter a code from your other device.")
        super().__init__("name_taken", f"{NAME_TAKEN} {way_back}" if may_be_own else NAME_TAKEN)


class NameLockedError(ForbiddenError):
    def __init__(self) -> None:
        super().__init__("name_locked", _("A moderator has locked your name."))


def available_name(text: str, player: Player | None, *, by_admin: bool = False) -> str:
    """The cleaned name, if this player, or a newcomer, may have it."""
    name = clean_name(text)
    if not by_admin and not (player and player.name == name):
        if player and player.name_locked:
            raise NameLockedError
        screen(name, is_person=True)
    holders = Player.objects.named_like(name)
    if (holders.exclude(pk=player.pk) if player and player.pk else holders).exists():
        raise NameTakenError(may_be_own=not by_admin and (player is None or player.is_guest))
    return name


def rename(player: Player, text: str, *, by_admin: bool = False, lock: bool = False) -> None:
    name = available_name(text, player, by_admin=by_admin)
    try:
        with transaction.atomic():
            renamed = lock_player(player)
            give_name(renamed, name, by_admin=by_admin)
            renamed.name_locked |= lock
            renamed.save(update_fields=["name", "name_locked"])
            for holding in holdings.in_order():
                holding.rename(renamed)
    except IntegrityError:
        raise NameTakenError from None
    player.refresh_from_db()


def give_name(player: Player, name: str, *, by_admin: bool = False) -> None:
    """To a player whose row is held, and which the caller saves. The old name is remembered."""
    if player.pk and name != player.name:
        if player.name_locked and not by_admin:
            raise NameLockedError
        former = player.former_names
        former.create(name=player.name, name_key=player.name_key, was_removed=by_admin)
        own = former.filter(was_removed=False).order_by("-pk")
        former.filter(pk__in=list(own.values_list("pk", flat=True)[_NAMES_KEPT:])).delete()
    player.name = name


def take_name_away(player: Player) -> None:
    """Give them a name like a new guest's, and lock it."""
    free = (name for name in made_up_names() if not Player.objects.named_like(name).exists())
    rename(player, next(free), by_admin=True, lock=True)


def rename_viewer(request: HttpRequest, text: str) -> Player:
    # Checked first, so that a refused request makes no guest.
    available_name(text, viewer(request))
    player = ensure_player(request)
    limits.RENAMES.spend(player.pk)
    rename(player, text)
    return player
