"""Results, exports and trophies."""

import csv
from datetime import timedelta

from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from icalendar import Calendar

from tests.races.racing import game_of
from tests.support.factories import make_account, make_guest
from tests.tournaments.evening import make_finished, make_lobby, play_round, start_round
from tournaments import entering, results


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def test_the_grid_leads_to_each_replay_and_review(olga, ada, ben, cy, stranger):
    cup = make_lobby(olga.player, ada.player, ben.player)
    first = play_round(cup, {ada.player: 30_000, ben.player: 0})
    entering.join(cup, cy.player)
    play_round(cup, {ada.player: -1, ben.player: 50_000, cy.player: 40_000})

    page = soup(stranger.page(cup))
    assert page.h1.text == "Ada wins"
    assert [row.get_text(" ", strip=True) for row in page.select(".cup-grid tbody tr")] == [
        "1 Ada 92 67 25 1 0:30.0",
        "2 Cyrus 75 – 75 1 0:40.0",
        "3 Ben 50 0 50 1 0:50.0",
    ]
    game = game_of(first, ada.player)
    assert page.select_one(".best a")["href"] == f"/games/{game.pk}/replay/"
    assert stranger.client.get(f"/games/{game.pk}/replay/").status_code == 200
    assert f"/games/{game.pk}/review/" in stranger.page(cup, "round/1/").text
    assert stranger.page(cup, f"round/{10**30}/").status_code == 404
    assert "Run it again" not in page.text
    assert "Run it again" in olga.page(cup).text


def test_a_long_grid_is_paged_with_the_viewers_row_on_the_first(olga, ada, ben, cy, monkeypatch):
    monkeypatch.setattr(results, "PAGE_SIZE", 1)
    cup = make_finished(olga.player, {ada.player: -2, ben.player: -1, cy.player: 0})

    def names(query):
        return [name.text for name in soup(cy.page(cup, query)).select(".cup-grid bdi")]

    assert names("") == names("?page=x") == ["Ada", "Cyrus"]
    assert names("?page=3") == ["Cyrus"]
    assert "Ben" in soup(cy.page(cup)).select_one("[data-copy]")["data-copy"]


def test_a_live_round_gives_away_no_cards_and_leads_back_to_the_one_link(olga, ada, ben):
    cup = make_lobby(olga.player, ada.player, ben.player)
    race, link = start_round(cup), cup.get_absolute_url()
    game = game_of(race, ada.player)
    assert race.deal.cards[-20:] not in ada.page(cup).text
    assert olga.page(cup, "round/1/").status_code == 404
    assert ada.client.get(f"/api/v1/games/{game.pk}/record").status_code == 403
    assert ada.client.get(f"/race/{race}/").url == link
    assert ada.client.get(game.get_absolute_url(), follow=True).redirect_chain[-1][0] == link
    assert soup(ada.client.get("/")).select_one(".race-under-way a")["href"] == link


def test_standings_leave_the_site_as_text_json_and_csv(olga, ada, stranger):
    formula = make_account("=1+1")
    cup = make_finished(olga.player, {formula: 30_000, ada.player: -1}, name="<b>Cup</b>")
    answer = stranger.client.get(f"/api/v1/tournaments/{cup}/standings").json()
    assert answer["rows"][1] == {
        "rank": 2,
        "name": "Ada",
        "points": 33,
        "clears": 0,
        "time_ms": 0,
        "rounds": [33],
    }
    assert answer["text"].splitlines() == [
        *("<b>Cup</b>", "Final standings", ""),
        *("🥇 =1+1 · 67 points", "🥈 Ada · 33 points", ""),
        f"http://testserver/tournament/{cup}/",
    ]
    assert soup(stranger.page(cup)).select_one("[data-copy]")["data-copy"] == answer["text"]
    rows = csv.reader(stranger.page(cup, "standings.csv").content.decode("utf-8-sig").splitlines())
    assert list(rows)[:2] == [
        ["rank", "name", "points", "clears", "time_ms", "round_1"],
        ["1", "'=1+1", "67", "1", "30000", "67"],
    ]


def test_the_calendar_file_follows_a_change(olga, stranger, clock, settings):
    settings.PYRAMID_ORIGINS = ["https://pyramid.example.org"]
    start, name = timezone.now() + timedelta(days=1), "Café; END:VEVENT, \\ cup"
    cup = make_lobby(olga.player, name=name, starts_at=start, limit_s=300, break_s=60)

    def entry():
        (event,) = Calendar.from_ical(stranger.page(cup, "calendar.ics").content).events
        return event

    first = entry()
    assert (first["summary"], first.start, first.end) == (
        name,
        start,
        start + timedelta(minutes=11),
    )
    assert first["url"] == f"https://pyramid.example.org/tournament/{cup}/"
    clock.shift(5)
    olga.act(cup, "change", starts_at=(start + timedelta(hours=1)).isoformat())
    assert (entry()["uid"], entry().start) == (first["uid"], start + timedelta(hours=1))
    assert entry()["sequence"] > first["sequence"]
    olga.act(cup, "change", starts_at=None)
    assert stranger.page(cup, "calendar.ics").status_code == 404


def test_a_trophy_is_on_the_profile_but_its_link_is_the_players_own(olga, ada, ben, stranger):
    cup = make_finished(olga.player, {ada.player: -1, ben.player: 0})
    profile = stranger.client.get(ada.player.get_absolute_url())
    assert "Friday Cup 1st of 2" in soup(profile).select_one(".trophies").get_text(" ", strip=True)
    assert cup.code not in profile.text
    assert "Tournament ·" in soup(profile).select_one("#games").get_text(" ", strip=True)
    assert cup.code in ada.client.get(ada.player.get_absolute_url()).text
    assert not soup(ada.client.get(ben.player.get_absolute_url())).select(".trophies")


def test_pages_take_no_more_queries_for_a_larger_field(olga):
    def queries(size):
        outcomes = {make_guest(): -1 for _ in range(size)}
        cup, counts = make_lobby(olga.player, *outcomes), []
        for _round in range(2):
            play_round(cup, outcomes)
            with CaptureQueriesContext(connection) as made:
                assert {olga.page(cup, rest).status_code for rest in ("", "round/1/")} == {200}
            counts.append(len(made))
        return counts

    olga.client.get("/")  # A session's first page renews it.
    assert queries(6) == queries(2)


def test_the_code_on_the_big_screen_can_be_typed_and_corrected(olga, stranger):
    cup = make_lobby(olga.player)
    slip = soup(stranger.page(cup.code[:-1]))
    assert slip.h1.text == "No tournament has that code"
    assert slip.select_one("main form [name=code]")["value"] == cup.code[:-1]
    typed = {"code": f"{cup.code[:3]} {cup.code[3:]}".lower()}
    answer = stranger.client.get(slip.select_one("main form")["action"], typed)
    assert answer.url == cup.get_absolute_url()


def test_the_home_page_leads_back_to_it_until_it_ends(olga, ada, ben, cy, stranger):
    cup = make_lobby(olga.player, ada.player, ben.player, cy.player)
    entering.withdraw(cup, cy.player)

    def led_back(within):
        link = f"{within} a[href='{cup.get_absolute_url()}']"
        pages = (soup(each.client.get("/")) for each in (olga, ada, cy, stranger))
        return [bool(page.select(link)) for page in pages]

    assert led_back(".cup-call") == [True, True, False, False]
    play_round(cup, {ada.player: -1, ben.player: 0})
    assert led_back(".notice") == [True, True, False, False]
    play_round(cup, {ada.player: -1, ben.player: 0})
    assert not any(led_back("body"))


def test_a_guest_is_asked_for_a_name_before_the_others_see_one(olga, stranger):
    plan = {"name": "Cup", "variant": "classic", "rounds": 1}
    assert stranger.post("tournaments", player_name="olga", **plan).json()["code"] == "name_taken"
    code = stranger.post("tournaments", player_name="Gran", **plan).json()["code"]
    assert olga.see(code)["organiser"] == "Gran"
    field = "[data-part=joining] input"
    assert soup(stranger.page(make_lobby(olga.player))).select_one(field)["value"] == "Gran"
    assert not soup(stranger.page(code)).select(field)
    assert not soup(olga.page(code)).select(field)
