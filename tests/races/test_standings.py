"""A race's results as they leave its page: on the big screen, as text and as CSV."""

import csv
import html
import re

from races import lobby, rooms, starting
from tests.races.racing import finish, make_finished, make_room, stock_deals, wind_on
from tests.support.factories import make_account, make_guest


def facts_of(caller, race):
    return caller.client.get(f"/race/{race}/screen/").context["facts"]


def test_times_that_would_read_alike_get_more_digits(ada, ben, cy, stranger):
    race = make_finished({ada.player: 65_314, ben.player: 65_311, cy.player: 70_000})
    times = ["1:05.311", "1:05.314", "1:10.000"]
    page = stranger.page(race).text
    assert re.findall(r"<b>(\d:[\d.]+)</b>", page) == times
    assert "Ben wins in 1:05.311" in page
    facts = facts_of(stranger, race)
    assert [place["figure"] for place in facts["results"]["places"]] == times
    assert facts["race"]["time_decimals"] == 3

    apart = make_finished({ada.player: 65_314, ben.player: 66_311})
    assert re.findall(r"<b>(\d:[\d.]+)</b>", stranger.page(apart).text) == ["1:05.3", "1:06.3"]


def test_standings_are_copied_as_text_and_downloaded_as_csv(ada, ben, settings):
    settings.PYRAMID_ORIGINS = ["https://arena.example"]
    sly = make_account('=1+1 "<b>')
    race = make_finished({ada.player: 65_000, sly: 61_000, ben.player: None})
    (copied,) = re.findall(r'data-copy="([^"]*)"', ada.page(race).text)
    assert html.unescape(copied).splitlines() == [
        "Pyramid race",
        '=1+1 "<b> wins in 1:01.0',
        "",
        '🥇 =1+1 "<b> · 75 points · 1:01.0',
        "🥈 Ada · 50 points · 1:05.0",
        "3. Ben · 0 points · 0/28",
        "",
        f"https://arena.example/race/{race}/",
    ]
    sheet = ada.client.get(f"/race/{race}/standings.csv").content.decode("utf-8-sig")
    assert [row[:5] for row in csv.reader(sheet.splitlines())] == [
        ["rank", "name", "points", "time_ms", "cleared"],
        ["1", "'=1+1 \"<b>", "75", "61000", "28"],
        ["2", "Ada", "50", "65000", "28"],
        ["3", "Ben", "0", "", "0"],
    ]


def test_there_is_no_sheet_before_the_end(ada):
    assert ada.client.get(f"/race/{make_room(ada.player)}/standings.csv").status_code == 409


def test_the_screen_invites_to_the_public_address_and_holds_no_card(ada, ben, stranger, settings):
    settings.PYRAMID_ORIGINS = ["https://arena.example"]
    race = make_room(ada.player, ben.player)
    lobby.start(race, ada.player)
    page = ada.client.get(f"/race/{race.code.lower()}/screen/")
    assert f"arena.example/race/<b>{race.code}</b>" in page.text
    assert page.context["facts"]["race"]["game"] is None
    secrets = [race.deal.seed, *race.deal.cards.split()]
    assert not any(f'"{secret}"' in page.text for secret in secrets)


def test_the_screen_of_a_rematch_says_who_moved_up(ada, ben, cy, stranger):
    first = make_finished({ada.player: 40_000, ben.player: 50_000, cy.player: None})
    assert facts_of(stranger, first)["series"] is None
    stock_deals()
    for each in (ada, ben, cy):
        second = rooms.rematch(first, each.player, ready=True)
    wind_on(second, starting.COUNTDOWN.total_seconds())
    finish(second, {ada.player: 50_000, ben.player: 40_000, cy.player: None})
    places = facts_of(stranger, second)["series"]["places"]
    assert [(each["name"], each["previous_rank"], each["rank"]) for each in places] == [
        ("Ada", 1, 1),
        ("Ben", 2, 1),
    ]


def test_a_class_s_results_chart_only_the_leaders_and_the_viewer(ada):
    times = {make_guest(): 40_000 + 1000 * at for at in range(13)}
    page = ada.page(make_finished(times | {ada.player: 90_000})).text
    counts = [page.count(part) for part in ('class="chart-line', "/replay/", "/review/")]
    assert counts == [7, 14, 4]
