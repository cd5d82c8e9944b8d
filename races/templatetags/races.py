"""`{% load races %}`: the way back to a race that the viewer has under way."""

from datetime import datetime, timedelta

from django import template
from django.db.models import QuerySet
from django.template.context import Context
from django.template.loader import render_to_string
from django.utils import timezone

from games.models import Game
from pyramid_web.prepared import prepared
from races.models import Race
from races.rooms import LONGEST_LIMIT_S
from races.starting import COUNTDOWN

register = template.Library()

_LONGEST_RACE = COUNTDOWN + timedelta(seconds=LONGEST_LIMIT_S)


@prepared
def _under_way(player_id: int, since: datetime, now: datetime) -> QuerySet[Race]:
    return Race.objects.filter(
        racers__game__player=player_id,
        racers__game__created_at__gt=since,  # The index then skips their history.
        racers__game__status=Game.Status.ACTIVE,
        racers__game__deadline__gt=now,
    )


@register.simple_tag(takes_context=True)
def race_under_way(context: Context) -> str:
    """One query for a player, and none for a visitor. Some error pages have no user or request."""
    request = context.get("request")
    player_id = getattr(getattr(request, "user", None), "pk", None)
    if request is None or player_id is None:
        return ""
    now = timezone.now()
    races = _under_way(player_id, now - _LONGEST_RACE, now)
    race = next((race for race in races if race.get_absolute_url() != request.path), None)
    return render_to_string("races/_under_way.html", {"race": race}) if race else ""
