"""The chart of a player's accuracy, over their reviewed games."""

from collections import defaultdict
from statistics import fmean
from typing import Any

from django.db.models import QuerySet
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.verdicts import UNEARNED, Reason, having
from profiles.progress import chart_by_variant
from pyramid_web.charts import Axis

CHARTED_GAMES = 200
_KNEW_THE_STOCK = {*UNEARNED, Reason.RETRY, Reason.KNEW_DEAL}


def accuracy_by_day(games: QuerySet[Any], *, is_own: bool) -> dict[str, list[tuple[int, int]]]:
    """Each variant's daily averages. `games` are those that the viewer may see."""
    reviewed = games.filter(review__accuracy__isnull=False).exclude(having(_KNEW_THE_STOCK))
    shown = reviewed if is_own else reviewed.filter(has_record=True)
    rows = shown.order_by("-created_at").values_list(
        "deal__variant", "created_at", "review__accuracy"
    )
    days = defaultdict(list)
    for variant, begun, accuracy in rows[:CHARTED_GAMES]:
        days[variant, begun.toordinal()].append(accuracy)
    lines = defaultdict(list)
    for (variant, day), scores in sorted(days.items()):
        lines[variant].append((day, round(fmean(scores))))
    return lines


def accuracy_chart(games: QuerySet[Any], *, is_own: bool) -> SafeString | None:
    lines = accuracy_by_day(games, is_own=is_own)
    if len({day for line in lines.values() for day, _accuracy in line}) < 2:
        return None
    return chart_by_variant(_("Accuracy, in percent"), lines, Axis("", low=0))
