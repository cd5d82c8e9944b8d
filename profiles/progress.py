"""Charts of a player's ranked dailies: a line for each variant."""

from collections import defaultdict
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.ranking import Order
from leaderboards.models import Result
from players.models import Player
from pyramid_engine.variants import VARIANTS
from pyramid_web.charts import Axis, Point, Series, line_chart
from pyramid_web.words import variant_name

CHARTED_CLEARS = 90
_MOST_DOTS = 20


class Charts(NamedTuple):
    times: SafeString
    moves_over_par: SafeString
    has_unproved_par: bool


def charts_of(player: Player) -> Charts | None:
    ranked = Result.objects.filter(player=player, is_ranked=True).select_related("daily__deal")
    results = list(ranked.order_by("-daily__date")[:CHARTED_CLEARS])
    if len({result.daily.date for result in results}) < 2:
        return None
    times, excesses = defaultdict(list), defaultdict(list)
    for result in reversed(results):
        day, deal = result.daily.date.toordinal(), result.daily.deal
        time_ms, move_count = Order.TIME.score(result)
        times[deal.variant].append((day, time_ms))
        if deal.fewest_moves is not None:
            excesses[deal.variant].append((day, move_count - deal.fewest_moves))
    return Charts(
        chart_by_variant(_("Time"), times, Axis.duration("")),
        chart_by_variant(_("Moves over par"), excesses, Axis("", low=0)),
        has_unproved_par=not all(result.daily.deal.optimal for result in results),
    )


def chart_by_variant(title: str, values: dict[str, list[tuple[int, int]]], y: Axis) -> SafeString:
    lines = [
        Series(variant_name(variant), _points(values[key]))
        for key, variant in VARIANTS.items()
        if key in values
    ]
    return line_chart(title, lines, x=Axis.dates(), y=y)


def _points(values: list[tuple[int, int]]) -> list[Point]:
    return [Point(*value, mark="dot" if len(values) <= _MOST_DOTS else "") for value in values]
