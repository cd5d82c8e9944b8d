"""Histograms."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import pgettext

from pyramid_web.charts.axes import Axis

_MOST_LABELS = 6
_BAR_SHARE = 0.86


class Bar(NamedTuple):
    """`label` is short, for the axis; `description` says in full what the bar counts."""

    label: str
    value: int
    description: str = ""


def histogram(
    title: str,
    bars: Sequence[Bar],
    *,
    marked: int | None = None,
    marked_label: str | None = None,
    x_title: str = "",
    y_title: str = "",
) -> SafeString:
    """The bar at index `marked` is gold and flagged. With no bars, the chart is empty text."""
    if not bars:
        return SafeString("")
    scale = Axis(y_title, low=0).scale((bar.value for bar in bars), round_ends=True)
    flag = pgettext("chart", "You") if marked_label is None else marked_label
    slot = 100 / len(bars)
    middles = [f"{slot * (index + 0.5):.2f}" for index in range(len(bars))]
    shapes = [
        {
            "x": f"{slot * (index + (1 - _BAR_SHARE) / 2):.2f}",
            "middle": middles[index],
            "y": scale.down(bar.value),
            "height": scale.across(bar.value),
            "flag": flag if index == marked else "",
            "label": f"{bar.description or bar.label}: {bar.value}",
        }
        for index, bar in enumerate(bars)
    ]
    labels = [(middle, bar.label) for middle, bar in zip(middles, bars, strict=True)]
    context = {
        "title": title,
        "bars": shapes,
        "width": f"{slot * _BAR_SHARE:.2f}",
        "x_title": x_title,
        "y_title": y_title,
        "x_ticks": labels[:: math.ceil(len(bars) / _MOST_LABELS)],
        "y_ticks": scale.labelled_ticks(scale.down),
    }
    return render_to_string("site/charts/bars.html", context)
