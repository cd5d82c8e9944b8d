"""Charts drawn on the server as SVG, themed by the site's style sheet."""

from pyramid_web.charts.axes import Axis
from pyramid_web.charts.bars import Bar, histogram
from pyramid_web.charts.lines import Point, Series, line_chart

__all__ = ["Axis", "Bar", "Point", "Series", "histogram", "line_chart"]
