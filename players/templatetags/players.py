"""`{% load players %}`: a player's name, and the button that follows them."""

from typing import Any

from django import template
from django.template.context import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from players.following import followed_ids
from players.guests import viewer
from players.models import Player

register = template.Library()


@register.simple_tag
def player_name(player: Player) -> SafeString:
    return render_to_string("players/_name.html", {"player": player})


@register.inclusion_tag("players/_follow.html", takes_context=True)
def follow_button(context: Context, player: Player) -> dict[str, Any]:
    """However many buttons a page has, they cost one query."""
    request = context["request"]
    me = viewer(request)
    if not player.is_active or player.is_rival or player == me:
        return {}
    if not hasattr(request, "followed_ids"):
        request.followed_ids = followed_ids(me)
    return {"player": player, "is_followed": player.pk in request.followed_ids}
