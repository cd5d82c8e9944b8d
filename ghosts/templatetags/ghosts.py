"""`{% load ghosts %}`: the way back to the challenges that the viewer made or tried."""

from typing import Any

from django import template
from django.template.context import Context

from ghosts.challenges import recent_challenges
from players.guests import viewer

register = template.Library()


@register.inclusion_tag("ghosts/_own.html", takes_context=True)
def own_challenges(context: Context) -> dict[str, Any]:
    """Nothing, for a viewer who has none."""
    player = viewer(context["request"])
    return {"player": player, "challenges": recent_challenges(player) if player else []}
