"""`{% load tournaments %}`: the announcement of the public tournament, and a player's trophies."""

from typing import Any

from django import template
from django.template.context import Context

from players.guests import viewer
from players.models import Player
from tournaments import public
from tournaments.models import public_title
from tournaments.trophies import trophies_of

register = template.Library()


@register.inclusion_tag("tournaments/_announcement.html")
def public_tournament() -> dict[str, Any]:
    """It follows from the settings, so that it costs no query unless one may be under way."""
    return {
        "title": public_title(),
        "rounds": public.ROUNDS,
        "live": public.joinable_now(),
        "starts_at": public.next_start(),
    }


@register.inclusion_tag("tournaments/_trophies.html", takes_context=True)
def player_trophies(context: Context, player: Player) -> dict[str, Any]:
    return {"trophies": trophies_of(player, viewer(context["request"]))}
