"""The club's page, the home page, the exports, and what they cost."""

import csv
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs import events
from clubs.places import places_of
from dailies.attempts import start_daily
from dailies.models import Daily
from dailies.signals import dailies_cleared
from testbed.club_fill import fill_club
from tests.clubs.clubbing import DAY, MONDAY, NAME, clear, client_of, do, give_up, make_club
from tests.support.factories import make_account, make_daily, win_daily


def page_of(player, address):
    response = client_of(player).get(address)
    assert response.status_code == 200
    return BeautifulSoup(response.text, "html.parser")


def texts(page, selector):
    return [" ".join(each.get_text(" ").split()) for each in page.select(selector)]


def queries_of(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return [query["sql"] for query in queries]


def test_today_shows_who_has_played_who_has_not_and_why_the_points(daily, trio, club):
    ada, ben, cy = trio
    clear(ada, daily, 65)
    start_daily(ben, daily)
    for _ in range(3):
        assert "Playing" in page_of(ada, club.get_absolute_url()).text
    give_up(ben, daily)
    page = page_of(ada, club.get_absolute_url())
    assert texts(page, "tbody tr") == ["1 Ada 1:05.0 60 1 67", "Ben No clear 0 0"]
    assert texts(page, ".club-absent li") == ["Cy"]
    assert "In a field of 2 you beat 1 and tied with 0, which makes 67 points." in page.text
    assert page.select_one("#copy-table")["data-copy"] == (
        f"{NAME}\nMon 2 Mar 2026 · Pyramid, by time\n\n"
        "\N{FIRST PLACE MEDAL} Ada · 67 points · 1:05.0\n2. Ben · 0 points · No clear\n\n"
        "Still to play: Cy"
    )
    assert not page.select("#play-daily")
    assert page_of(cy, club.get_absolute_url()).select("#play-daily")


def test_the_weeks_grid_marks_days_won_dropped_and_missed(clock, trio, club):
    ada, ben, _ = trio
    for number in range(7):
        clock.move_to(MONDAY + number * DAY)
        daily = make_daily()
        if number != 3:
            clear(ada, daily, 70 if number == 1 else 50)
        clear(ben, daily, 60)
    page = page_of(ada, club.table_url("week"))
    cells = [cell.decode_contents() for cell in page.select("tr.own td:not([class])")]
    assert cells == ["<b>67</b>", "<s>33</s>", "<b>67</b>", "", *["<b>67</b>"] * 3]
    assert texts(page, "tbody .total") == ["335", "216"]
    assert page.select("thead a")[1]["href"] == club.table_url("2026-03-03")
    assert texts(page_of(ben, club.table_url("week")), "tr.own .name") == ["Ben"]


def test_names_stay_text_on_pages_and_in_spreadsheets(daily):
    owner, rival = make_account("=SUM(A1)"), make_account('<q>"Ben"')
    club = make_club(owner, rival, name='<q a="b">Us & them')
    for player in owner, rival:
        clear(player, daily, 50)
    pages = ["", "table/week/", "members/"]
    for address in "/", "/clubs/", *(club.get_absolute_url() + each for each in pages):
        page = page_of(owner, address)
        assert (club.name in page.text, page.select("q")) == (True, [])

    download = client_of(owner).get(f"/api/v1/clubs/{club.pk}/table/week", {"format": "csv"})
    head, first, second = csv.reader(download.text.removeprefix("\ufeff").splitlines())
    assert head[:6] == ["rank", "name", "points", "player", "played", "2026-03-02"]
    assert first == ["1", "'=SUM(A1)", "50", str(owner.pk), "1", "50", *[""] * 6]
    assert second[1] == rival.name
    assert download["Content-Disposition"] == 'attachment; filename="club-2026-W10.csv"'


def test_the_events_of_the_apps_above_are_listed(monkeypatch, trio, club):
    def event(title, state, hours):
        return events.Event(title, f"/{title}/", state, MONDAY + timedelta(hours=hours))

    listed = [
        event("later", events.State.COMING, 9),
        *(event(f"old{number}", events.State.OVER, -number) for number in range(1, 8)),
        event("soon", events.State.COMING, 1),
        event("now", events.State.LIVE, 0),
    ]
    monkeypatch.setattr(events, "_event_sources", [lambda _: listed])
    monkeypatch.setattr(events, "_new_event_sources", [lambda _: [events.NewEvent("New", "/n/")]])
    page = page_of(trio[1], club.get_absolute_url())
    assert texts(page, ".club-coming a") == ["now", "soon", "later"]
    assert texts(page, ".club-aside a") == ["old1", "old2", "old3", "old4", "old5", "New"]


def test_home_shows_a_member_their_places_before_the_boards(daily, trio, club):
    ada, ben, _ = trio
    make_club(ada, name="Doubles", variant="double")
    clear(ada, daily, 60)
    clear(ben, daily, 50)
    page = page_of(ada, "/")
    assert texts(page, ".club-places small") == [
        "Today: 2 of 2 · Week: 2 of 2",
        "Today: nobody yet",
    ]
    assert page.select(".club-places ~ .dailies")
    assert not page.select("a[href='/clubs/']")


def test_an_old_result_is_placed_only_in_the_daily_that_its_week_followed(clock, daily, trio, club):
    ada = trio[0]
    games = [win_daily(ada, daily), win_daily(ada, make_daily("double"))]
    clock.shift(7 * DAY)
    do(ada, club, "settings", variant="double")
    shown = [NAME in page_of(ada, f"/games/{game.pk}/summary/").text for game in games]
    assert shown == [True, False]


def test_someone_in_no_club_is_invited_once_a_page(daily, trio):
    game = win_daily(trio[0], daily)
    for player, address in (None, "/"), (trio[0], "/"), (trio[0], f"/games/{game.pk}/summary/"):
        assert len(page_of(player, address).select("a[href='/clubs/']")) == 1


@pytest.mark.parametrize(("clubs", "queries"), [(0, 1), (1, 2), (6, 2)])
def test_the_places_cost_the_same_few_queries(daily, trio, clubs, queries):
    for _ in range(clubs):
        make_club(*trio)
    clear(trio[0], daily, 50)
    assert len(places_of(trio[0], daily.date)) == clubs
    assert len(queries_of(lambda: places_of(trio[0], daily.date))) == queries
    assert queries_of(lambda: places_of(None, daily.date)) == []


def test_a_batch_of_wins_costs_clubs_one_query_or_two_and_no_lock(daily, trio):
    games = [clear(player, daily, 50) for player in trio]

    def about_clubs():
        made = queries_of(lambda: dailies_cleared.send(Daily, games=games))
        return [sql.split()[0].strip("(") for sql in made if "clubs_" in sql and "FOR " not in sql]

    assert about_clubs() == ["SELECT"]
    for _ in range(3):
        make_club(*trio)
    assert about_clubs() == ["SELECT", "INSERT"]


def test_a_months_queries_do_not_grow_with_the_club(clock):
    clock.move_to(MONDAY + 8 * DAY)
    counts = []
    for size in 3, 120:
        club, viewer = fill_club(size)
        client = client_of(viewer)
        month, date = club.table_url("month"), club.get_absolute_url()
        addresses = [month, month, month, date, f"/api/v1/clubs/{club.pk}/table/month"]
        counts.append([len(queries_of(lambda a=a, c=client: c.get(a))) for a in addresses])
    assert counts[0] == counts[1]
    assert counts[1][2] <= 6

    for address in month, date:
        page = page_of(viewer, address + "?page=2")
        assert len(page.select("tbody tr:not(.own)")) in (49, 50)
        assert len(page.select("tr.own")) == 1
    copied = page_of(viewer, month).select_one("#copy-table")["data-copy"]
    assert copied.count(" points") == 120
    assert client.get(month + "?page=0").status_code == 400
