"""`{% load ratings %}`: what a race did to its racers' ratings, and a player's ratings."""

from typing import Any

from django import template
from django.template.context import Context
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from leaderboards.ratings import queries
from leaderboards.ratings.models import PROVISIONAL_RACES, Rating
from players.guests import viewer
from players.models import Player
from pyramid_web.charts import Axis, Point, Series, line_chart
from pyramid_web.words import variant_name
from races.models import Race
from races.rated import MOST_A_DAY

register = template.Library()
CHARTED_RACES = 100


@register.filter
def signed(points: int) -> str:
    return f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "\N{PLUS-MINUS SIGN}0"


@register.inclusion_tag("ratings/_race.html", takes_context=True)
def race_ratings(context: Context, race: Race) -> dict[str, Any]:
    """For a finished public race: each racer's change, or why there is none."""
    if not (race.is_public and race.finished_at):
        return {}
    changes = {change.player_id: change for change in race.rating_changes.all()}
    racers = list(race.racers.select_related("player").order_by("place", "pk"))
    me = viewer(context["request"])
    return {
        "race": race,
        "me": me,
        "most_a_day": MOST_A_DAY,
        "rows": [
            (each.player, changes[each.player_id]) for each in racers if each.rated and changes
        ],
        "has_provisional": any(change.is_provisional for change in changes.values()),
        "has_unrated": not all(racer.rated or racer.is_rival for racer in racers),
        "has_rivals": any(racer.is_rival for racer in racers),
        "is_guest_racer": me and me.is_guest and any(each.player == me for each in racers),
    }


@register.inclusion_tag("ratings/_player.html")
def player_ratings(player: Player) -> dict[str, Any]:
    """Nothing, for a player who has never been rated."""
    ratings = queries.ratings_of(player) if player.is_active else []
    return {
        "rows": [(rating, queries.rank_of(rating)) for rating in ratings],
        "chart": _history_chart(player, ratings),
        "has_provisional": any(rating.is_provisional for rating in ratings),
        "provisional_races": PROVISIONAL_RACES,
    }


def _history_chart(player: Player, ratings: list[Rating]) -> SafeString:
    lines = []
    for rating in ratings:
        history = queries.history_of(player, rating.variant)
        changes = list(history.filter(races__gt=rating.races - CHARTED_RACES))
        start = Point(changes[0].races - 1, changes[0].points - changes[0].gain)
        points = [start, *(Point(change.races, change.points) for change in changes)]
        lines.append(Series(variant_name(rating.rules), points))
    return line_chart(
        _("Rating, race by race"), lines, x=Axis(_("Rated races")), y=Axis(_("Rating"))
    )
