"""Line and step charts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from pyramid_web.charts.axes import Axis, Scale

_COLOURS = 6


@dataclass(frozen=True)
class Point:
    """A point has a dot if it has a `mark` or a `url`. `label` names the dot."""

    x: float
    y: float
    mark: Literal["", "dot", "good", "bad"] = ""
    label: str = ""
    url: str = ""


@dataclass(frozen=True)
class Series:
    """`own` draws the viewer's line: gold, thicker and on top."""

    name: str
    points: Sequence[Point]
    own: bool = False
    dashed: bool = False


def line_chart(
    title: str, series: Sequence[Series], x: Axis, y: Axis, *, step: bool = False
) -> SafeString:
    """With `step`, a value holds until the next point. With no points, the chart is empty text."""
    drawn = [line for line in series if line.points]
    if not drawn:
        return SafeString("")
    points = [point for line in drawn for point in line.points]
    across = x.scale(point.x for point in points)
    down = y.scale((point.y for point in points), round_ends=True)
    lines = [
        {
            "name": line.name,
            "own": line.own,
            "classes": _classes(line, index),
            "path": _path(line.points, across, down, step),
            "dots": _dots(line, across, down),
            "summary": _summary(line, x, y),
        }
        for index, line in enumerate(drawn)
    ]
    context = {
        "title": title,
        "lines": lines,
        "has_links": any(point.url for point in points),
        "x_title": x.title,
        "y_title": y.title,
        "x_ticks": across.labelled_ticks(across.across),
        "y_ticks": down.labelled_ticks(down.down),
    }
    return render_to_string("site/charts/lines.html", context)


def _classes(line: Series, index: int) -> str:
    colour = "own" if line.own else index % _COLOURS
    colour_is_reused = not line.own and index // _COLOURS % 2 == 1
    return f"series-{colour}" + (" dashed" if line.dashed or colour_is_reused else "")


def _path(points: Sequence[Point], across: Scale, down: Scale, step: bool) -> str:
    start, *rest = ((across.across(point.x), down.down(point.y)) for point in points)
    segment = "H{}V{}" if step else "L{} {}"
    return "M{} {}".format(*start) + "".join(segment.format(*end) for end in rest)


def _dots(line: Series, across: Scale, down: Scale) -> list[dict[str, str]]:
    return [
        {
            "x": across.across(point.x),
            "y": down.down(point.y),
            "mark": point.mark,
            "label": point.label or _reading(line, point, across.axis, down.axis),
            "url": point.url,
        }
        for point in line.points
        if point.mark or point.url or len(line.points) == 1
    ]


def _reading(line: Series, point: Point, x: Axis, y: Axis) -> str:
    # Translators: a point on a chart, such as "Ada: 28 at 1:05".
    text = _("%(line)s: %(y)s at %(x)s")
    return text % {"line": line.name, "x": x.label(point.x), "y": y.label(point.y)}


def _summary(line: Series, x: Axis, y: Axis) -> str:
    first, last = line.points[0], line.points[-1]
    # Translators: a line on a chart, such as "Ada: from 0 at 0:00 to 28 at 1:05."
    return _("%(line)s: from %(first_y)s at %(first_x)s to %(last_y)s at %(last_x)s.") % {
        "line": line.name,
        "first_x": x.label(first.x),
        "first_y": y.label(first.y),
        "last_x": x.label(last.x),
        "last_y": y.label(last.y),
    }
