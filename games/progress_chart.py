"""Cards cleared against time, for games on one deal."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.models import Game, LoggedMove
from pyramid_engine.layout import Layout
from pyramid_engine.moves import parse_move
from pyramid_engine.playthrough import Playthrough
from pyramid_web.charts import Axis, Point, Series, line_chart
from pyramid_web.durations import format_duration


class Runner(NamedTuple):
    name: str
    game: Game
    own: bool = False


def progress_chart(runners: Sequence[Runner]) -> SafeString:
    """A line for each game. It gives away no card and no move; it is empty if nobody moved."""
    logs: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
    entries = LoggedMove.objects.filter(game__in=[runner.game for runner in runners])
    for game_id, move, at_ms in entries.order_by("seq").values_list("game", "move", "at_ms"):
        logs[game_id].append((move, at_ms))
    if not logs:
        return SafeString("")
    layout = runners[0].game.deal.layout
    return line_chart(
        "Cards cleared over time",
        [Series(name, _points(name, layout, logs[game.pk]), own) for name, game, own in runners],
        x=Axis.duration("Time"),
        y=Axis("Cards", low=0, high=layout.variant.pyramid_size),
        step=True,
    )


def _points(name: str, layout: Layout, log: Iterable[tuple[str, int]]) -> list[Point]:
    """A point wherever the count changes, undos included, and a dot at the last move."""
    playthrough = Playthrough(layout)
    points = [Point(0, 0)]
    cleared = at_ms = 0
    for move, at_ms in log:
        playthrough.play(parse_move(move))
        cleared = layout.variant.pyramid_size - playthrough.position.pyramid.bit_count()
        if cleared != points[-1].y:
            points.append(Point(at_ms, cleared))
    label = f"{name}: {cleared} cleared at {format_duration(at_ms, 1)}"
    return [*points, Point(at_ms, cleared, mark="dot", label=label)]
