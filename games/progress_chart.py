"""Cards cleared against time, for games on one deal."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.models import Game
from games.timed_moves import TimedMove, logs_of, positions_of
from pyramid_engine.layout import Layout
from pyramid_web.charts import Axis, Point, Series, line_chart
from pyramid_web.durations import format_duration


class Runner(NamedTuple):
    name: str
    game: Game
    own: bool = False


def progress_chart(runners: Sequence[Runner]) -> SafeString:
    """A line for each game. It gives away no card and no move; it is empty if nobody moved."""
    logs = logs_of([runner.game for runner in runners])
    if not logs:
        return SafeString("")
    layout = runners[0].game.deal.layout
    return line_chart(
        _("Cards cleared over time"),
        [Series(name, _points(name, layout, logs[game.pk]), own) for name, game, own in runners],
        x=Axis.duration(_("Time")),
        y=Axis(_("Cards"), low=0, high=layout.variant.pyramid_size),
        step=True,
    )


def _points(name: str, layout: Layout, log: Iterable[TimedMove]) -> list[Point]:
    """A point wherever the count changes, undos included, and a dot at the last move."""
    points, last = [Point(0, 0)], Point(0, 0)
    for at_ms, position in positions_of(layout, log):
        last = Point(at_ms, position.cleared)
        if last.y != points[-1].y:
            points.append(last)
    label = _("%(name)s: %(count)d cleared at %(time)s") % {
        "name": name,
        "count": last.y,
        "time": format_duration(last.x, 1),
    }
    return [*points, replace(last, mark="dot", label=label)]
