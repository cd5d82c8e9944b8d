import datetime as dt

import pytest
import time_machine
from django.core.paginator import Paginator
from django.template import engines

from pyramid_web.navigation import SECTIONS

NOON = dt.datetime(2026, 3, 1, 12, tzinfo=dt.UTC)


def render(source, request=None, **context):
    return engines["django"].from_string("{% load arena %}" + source).render(context, request)


@pytest.mark.parametrize(
    ("ms", "decimals", "text"),
    [
        (0, 0, "0:00"),
        (59_999, 0, "0:59"),
        (59_999, 1, "0:59.9"),
        (65_007, 3, "1:05.007"),
        (3_725_000, 0, "1:02:05"),
        (-5, 0, "0:00"),
        (None, 1, "–"),
    ],
)
def test_duration(ms, decimals, text):
    assert render("{{ ms|duration:decimals }}", ms=ms, decimals=decimals) == text


@time_machine.travel(NOON, tick=False)
def test_times_are_readable_before_any_script_runs():
    later = NOON + dt.timedelta(minutes=90)
    assert ">1:30:00<" in render("{% countdown later %}", later=later)
    assert ">13:30 UTC<" in render("{% local_time later 'time' %}", later=later)


def test_pagination_keeps_the_rest_of_the_query(rf):
    page = Paginator(range(30), 10).page(2)
    html = render("{% pagination page %}", rf.get("/?by=moves&page=2"), page=page)
    assert 'rel="prev" href="?by=moves&amp;page=1"' in html
    assert 'rel="next" href="?by=moves&amp;page=3"' in html


def test_pagination_has_no_link_past_either_end(rf):
    assert 'rel="prev"' not in render("{% pagination 1 2 %}", rf.get("/"))
    assert 'rel="next"' not in render("{% pagination 2 2 %}", rf.get("/"))
    assert not render("{% pagination 1 1 %}", rf.get("/")).strip()


def test_a_title_stays_text_in_the_link_preview(rf):
    page = engines["django"].from_string(
        '{% extends "base.html" %}{% block title %}{{ name }}{% endblock %}'
    )
    html = page.render({"name": '"><b>&'}, rf.get("/"))
    assert '<meta property="og:title" content="&quot;&gt;&lt;b&gt;&amp;">' in html


@pytest.mark.parametrize(
    ("path", "labels"),
    [("/", ["Daily"]), ("/race/ABCD/", ["Race"]), ("/account/", [])],
)
def test_the_navigation_marks_the_current_section(path, labels):
    assert [section.label for section in SECTIONS if section.holds(path)] == labels
