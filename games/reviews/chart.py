"""The chart of the moves still needed. Unlike a line chart, it has stretches with no value."""

from itertools import groupby, pairwise
from typing import Any

from django.utils.translation import gettext, pgettext

from games.reviews.words import WordedReport
from pyramid_engine.review.report import Outlook
from pyramid_engine.solver.verdicts import Status
from pyramid_web.charts import Axis


def needed_chart(report: WordedReport) -> dict[str, Any] | None:
    """The context of `reviews/_chart.html`, unless there is no line to draw."""
    steps = report["steps"]
    fewest, last_move = steps[0]["needed"], steps[-1]["move_count"]
    if fewest is None or not last_move:
        return None
    title, x_title = gettext("Moves still needed"), gettext("Moves played")
    across = Axis(x_title, low=0).scale([last_move])
    down = Axis(title, low=0).scale((s["needed"] or 0 for s in steps), round_ends=True)

    def point(step: Outlook) -> tuple[str, str]:
        return across.across(step["move_count"]), down.down(step["needed"] or 0)

    runs = [list(run) for known, run in groupby(steps, lambda s: s["needed"] is not None) if known]
    bands = [
        {"status": status, "x": across.across(start), "width": across.across(end - start)}
        for status, start, end in _stretches_without_a_win(steps)
    ]
    pace_end = min(fewest, last_move)
    return {
        "title": title,
        "x_title": x_title,
        "x_ticks": across.labelled_ticks(across.across),
        "y_ticks": down.labelled_ticks(down.down),
        "fewest": fewest,
        "pace_name": pgettext("fewest moves", "Par")
        if steps[0]["optimal"]
        else pgettext("fewest moves", "Best known"),
        "pace": f"M0 {down.down(fewest)}L{across.across(pace_end)} {down.down(fewest - pace_end)}",
        "path": "".join("M" + "L".join(" ".join(point(step)) for step in run) for run in runs),
        "bands": bands,
        "band_kinds": {band["status"] for band in bands},
        "dots": [
            {"moment": moment, "at": point(steps[moment["step"]])} for moment in report["moments"]
        ],
    }


def _stretches_without_a_win(steps: list[Outlook]) -> list[tuple[str, int, int]]:
    """Each status but winnable, with the move counts between which it held."""
    moves = [
        after for before, after in pairwise(steps) if after["move_count"] > before["move_count"]
    ]
    stretches = []
    for status, group in groupby(moves, lambda step: step["status"]):
        run = list(group)
        if status != Status.WINNABLE:
            stretches.append((status, run[0]["move_count"] - 1, run[-1]["move_count"]))
    return stretches
