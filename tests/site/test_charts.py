import datetime as dt
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyramid_web.charts import Axis, Bar, Point, Series, histogram, line_chart

X, Y = Axis.duration("Time"), Axis("Cards", low=0, high=28)
HOSTILE = '<b>"Ada"</b> & co'


def parse(chart):
    return ElementTree.fromstring(chart.strip())


def paths(chart):
    return [path.get("d") for path in parse(chart).iter("path")]


def test_a_line_runs_from_corner_to_corner():
    series = [Series("Ada", [Point(0, 0), Point(30_000, 7), Point(60_000, 28)])]
    assert paths(line_chart("t", series, X, Y)) == ["M0.00 100.00L50.00 75.00L100.00 0.00"]


def test_a_step_holds_its_value_until_the_next_point():
    series = [Series("Ada", [Point(0, 0), Point(60_000, 14)])]
    assert paths(line_chart("t", series, X, Y, step=True)) == ["M0.00 100.00H100.00V50.00"]


def test_the_viewers_line_is_drawn_last():
    points = [Point(0, 0), Point(1000, 2)]
    chart = line_chart("t", [Series("Me", points, own=True), Series("Rival", points)], X, Y)
    drawn = [svg.get("class") for svg in parse(chart).iter("svg") if svg.get("viewBox")]
    assert drawn == ["series-1", "series-own"]


def test_a_lone_point_gets_a_dot():
    chart = parse(line_chart("t", [Series("Ada", [Point(5000, 3)])], X, Y))
    assert [dot.findtext("title") for dot in chart.iter("circle")] == ["Ada: 3 at 0:05"]


def test_links_are_named_and_not_hidden_inside_an_image():
    point = Point(0, 0, label="Move 1", url="/games/a/?at=1")
    plot = parse(line_chart("t", [Series("Ada", [point])], X, Y)).find(".//svg")
    assert plot.get("role") == "group"
    assert plot.find(".//a").attrib == {"href": "/games/a/?at=1", "aria-label": "Move 1"}


def test_names_stay_text():
    series = [Series(HOSTILE, [Point(0, 0, "dot")]), Series("Bo", [Point(1, 1)])]
    for chart in line_chart(HOSTILE, series, X, Y), histogram(HOSTILE, [Bar(HOSTILE, 1)]):
        assert parse(chart).findtext("figcaption") == HOSTILE
        assert "<b>" not in chart


def test_nothing_to_draw_is_empty_text():
    assert line_chart("t", [Series("Ada", [])], X, Y) == histogram("t", []) == ""


def test_a_histogram_marks_one_bar_and_says_so():
    chart = parse(histogram("Times", [Bar("1:00", 2), Bar("2:00", 4)], marked=0))
    bars = [(bar.get("class"), bar.get("height")) for bar in chart.iter("rect")]
    assert bars == [("chart-bar own", "50.00%"), ("chart-bar", "100.00%")]
    assert chart.find(".//svg").get("aria-label").strip() == "Times. 1:00: 2 (You). 2:00: 4."


@pytest.mark.parametrize(
    ("axis", "values", "labels"),
    [
        (Axis.duration("t"), [130_000], ["0:00", "0:30", "1:00", "1:30", "2:00"]),
        (Axis("n"), [1480, 1530], ["1480", "1490", "1500", "1510", "1520", "1530"]),
        (Axis("n", low=0), [0], ["0", "1"]),
        (Axis.dates(), [dt.date(2026, 1, 1).toordinal()], ["31 Dec", "1 Jan", "2 Jan"]),
    ],
)
def test_ticks_are_round_values(axis, values, labels):
    assert [axis.label(tick) for tick in axis.scale(values).ticks] == labels


def test_a_stated_top_is_labelled_where_there_is_room():
    assert Y.scale([3], round_ends=True).ticks == [0, 10, 20, 28]
    assert Axis("n", low=0, high=41).scale([3], round_ends=True).ticks == [0, 10, 20, 30, 40]


@given(st.lists(st.tuples(st.integers(0, 10**10), st.integers(-(10**6), 10**6)), min_size=1))
def test_every_point_lies_inside_the_plot(pairs):
    chart = line_chart("t", [Series("a", [Point(*pair) for pair in pairs])], X, Axis("n"))
    (path,) = paths(chart)
    assert all(0 <= float(number) <= 100 for number in re.findall(r"-?[\d.]+", path))
    assert len(list(parse(chart).iter("line"))) <= 8
