"""Players' names as HTML. A table's points change all day, and its names hardly ever."""

from functools import lru_cache

from django.utils.safestring import SafeString
from django.utils.translation import get_language

from clubs.sheets import PLAYER_FIELDS
from players.models import Player
from players.templatetags.players import player_name


def name_of(player: Player) -> SafeString:
    return _name(player, get_language(), *(getattr(player, field) for field in PLAYER_FIELDS))


@lru_cache(maxsize=5000)
def _name(player: Player, *_depends_on: object) -> SafeString:
    return player_name(player)
