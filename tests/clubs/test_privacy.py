"""What those outside a club can learn of it, and what members can of a live deal."""

import re

import pytest
from bs4 import BeautifulSoup

from clubs import api, urls
from dailies.attempts import start_daily
from games.live import play_moves
from games.ranking import Order
from races.models import Race
from tests.clubs.clubbing import NAME, clear, client_of, do, make_club, table
from tests.races import racing
from tests.support.factories import make_account, win_daily

NO_CLUB = "nosuchclub"
BODY = {"player": 1, "role": "owner", "name": "Mine"}
_CHANGING = re.compile(r'(csrf-token" content|csrfmiddlewaretoken" value|data-server-time)="[^"]*"')


def requests_about(club_id):
    """Every page and route that names a club, from the URLconf and the router."""
    paths = [("GET", f"/{each.pattern}") for each in urls.urlpatterns]
    for path, view in api.router.path_operations.items():
        paths += [(each.methods[0], f"/api/v1/{path}") for each in view.operations]
    for method, path in paths:
        if "club_id" in path:
            for period in ("week", "nonsense") if "period" in path else ("",):
                address = re.sub(r"<slug:club_id>|{club_id}", club_id, path)
                yield method, re.sub(r"<slug:club_period>|{period}", period, address)


def answers(client, club_id):
    for method, address in requests_about(club_id):
        if method == "GET":
            response = client.get(address, {"format": "csv"})
        else:
            response = client.post(address, BODY, "application/json")
        yield response.status_code, _CHANGING.sub("", response.text).replace(club_id, "")


@pytest.mark.parametrize("who", ["visitor", "stranger", "removed"])
def test_to_an_outsider_every_route_is_as_for_no_club(daily, trio, club, who):
    ada, ben, _ = trio
    clear(ben, daily, 50)
    client = client_of({"stranger": make_account("Eve"), "removed": ben}.get(who))
    do(ada, club, "remove", player=ben.pk, bar=True)

    found = list(answers(client, club.pk))
    assert len(found) >= 15
    assert {status for status, _ in found} == {404}
    assert found == list(answers(client, NO_CLUB))
    for address in "/", "/clubs/", "/api/v1/clubs", ada.get_absolute_url(), "/leaderboards/":
        text = client.get(address, follow=True).text
        assert NAME not in text
        assert club.pk not in text


def test_an_invitation_and_its_preview_show_only_the_name_and_the_size(trio):
    ada, ben, _ = trio
    club = make_club(*trio, variant="double", by=Order.MOVES)
    address = f"/clubs/join/{club.invite}/"
    text = client_of(None).get(address).text
    page = BeautifulSoup(text, "html.parser")
    assert page.select_one("[property='og:title']")["content"] == f"Join {NAME}"
    assert "3 members" in page.select_one("[property='og:description']")["content"]
    assert not re.search(r"\b(Ada|Ben|Cy|Double|moves)\b", page.select_one("main").text)
    assert club.pk not in text
    assert client_of(ben).get(address).url == club.get_absolute_url()

    do(ada, club, "remove", player=ben.pk, bar=True)
    barred = client_of(ben).get(address)
    assert (barred.status_code, NAME in barred.text) == (403, False)
    do(ada, club, "invite")
    stale = client_of(None).get(address)
    assert (stale.status_code, NAME in stale.text) == (404, False)


def test_a_place_in_a_club_is_first_on_a_result_and_in_nothing_shared(daily, trio, club):
    ada, ben, _ = trio
    game = win_daily(ada, daily)
    win_daily(ben, daily, time_ms=90_000)
    summary = f"/games/{game.pk}/summary/"
    page = BeautifulSoup(client_of(ada).get(summary).text, "html.parser")

    lines = [line.text.strip() for line in page.select("li")]
    assert (lines[0], lines[2]) == (f"Place 1 of 2, 67 points {NAME}", "Rank 1 of 2 by time")
    shared = page.select_one("[data-share-text]")["data-share-text"]
    assert shared.endswith("\nRank 1 of 2 · \N{FIRE} 1-day streak")
    for client in client_of(ben), client_of(None):
        assert NAME not in client.get(summary).text + client.get(game.get_absolute_url()).text


def test_nothing_is_told_of_an_attempt_under_way(daily, trio, club):
    ada, ben, _ = trio
    game = start_daily(ben, daily)
    addresses = [club.get_absolute_url(), club.table_url("week")]

    def seen():
        pages = [BeautifulSoup(client_of(ada).get(a).text, "html.parser").main for a in addresses]
        return str(pages), table(ada, club)

    before = seen()
    play_moves(game, daily.deal.line.split()[:9], list(range(1000, 10_000, 1000)))
    assert seen() == before
    assert "Playing" in before[0]
    assert game.pk not in str(before)


def test_a_deleted_clubs_races_stay_private(trio, club):
    ada, ben, cy = trio
    race = racing.make_finished({ada: 40_000, ben: None})
    Race.objects.filter(pk=race.pk).update(club=club)
    game = racing.game_of(race, ada)
    addresses = [race.get_absolute_url(), f"/api/v1/games/{game.pk}/record"]
    assert [client_of(cy).get(each).status_code for each in addresses] == [200, 200]

    assert do(ada, club, "delete") == "ok"
    for client in client_of(cy), client_of(None):
        assert [client.get(each).status_code for each in addresses] == [404, 403]
        assert game.pk not in client.get(ada.get_absolute_url()).text
