"""A host who runs a race without racing in it."""

import pytest

from races import hosting, lobby, starting
from races.models import MAX_RACERS, Race
from tests.races.company import SECOND, connect, disconnect, phase_and_names, wait
from tests.races.racing import finish, make_room, stock_deals, wind_on
from tests.support.factories import make_guest


@pytest.fixture
def race(clock, ada, ben, cy):
    """Ada hosts it, and Ben and Cyrus are there and ready."""
    stock_deals(2)
    code = ada.post("races", variant="classic", racing=False).json()["code"]
    for each in (ben, cy):
        each.act(code, "join", ready=True)
    connect(code, ben, cy)
    return Race.objects.get(code=code)


def test_it_waits_for_the_host_who_has_no_game_and_calls_the_rematch(race, clock, ada, ben, cy):
    connect(race, ada)
    wait(clock, 2 * hosting.PATIENCE)
    seen = ben.see(race)
    assert (seen["phase"], seen["host"], seen["host_aside"]) == ("lobby", None, "Ada")
    assert (seen["hosting"], ada.see(race)["hosting"]) == (False, True)
    assert ben.act(race, "start").json()["code"] == "not_host"
    assert race.get_absolute_url() in ada.client.get("/races/").text

    assert ada.act(race, "limit", limit_s=120).status_code == 200
    started = ada.act(race, "start").json()
    assert (started["phase"], started["game"], started["hosting"]) == ("countdown", None, True)
    wind_on(race, starting.COUNTDOWN.total_seconds())
    finish(race, {ben.player: 40_000, cy.player: None})

    assert "/rematch" in ada.page(race).text
    code = ada.act(race, "rematch").json()["code"]
    for each in (ben, cy):
        assert each.act(race, "rematch", ready=True).json() == {"code": code}
    connect(code, ben, cy)
    wait(clock, 60 * SECOND)
    assert phase_and_names(ada, code) == ("lobby", ["Ben", "Cyrus"])
    assert ada.act(code, "start").json()["phase"] == "countdown"


def test_a_host_who_disappears_is_replaced_and_the_race_begins(race, clock, ada, ben):
    connect(race, ada)
    wait(clock, 30 * SECOND)
    disconnect(race, ada)
    wait(clock, hosting.PATIENCE - SECOND)
    assert ben.see(race)["host_aside"] == "Ada"
    wait(clock, 2 * SECOND)
    seen = ben.see(race)
    assert (seen["hosting"], seen["host_aside"], seen["phase"]) == (True, None, "countdown")


def test_a_host_who_leaves_hands_over(race, ada, ben):
    ada.act(race, "leave")
    assert (ben.see(race)["hosting"], ben.see(race)["phase"]) == (True, "countdown")


def test_an_empty_room_stays_open_until_its_host_leaves(race, clock, ada, ben, cy):
    for each in (ben, cy):
        each.act(race, "leave")
    wait(clock, 2 * hosting.PATIENCE)
    assert phase_and_names(ada, race) == ("lobby", [])
    ada.act(race, "leave")
    assert not Race.objects.exists()


def test_a_host_gives_up_their_seat_and_takes_it_again(ada, ben, stranger):
    race = make_room(ada.player, ben.player)
    assert ben.act(race, "sit-out").json()["code"] == "not_host"
    assert stranger.act(race, "sit-out").json()["code"] == "not_in_race"
    for _ in range(2):
        seen = ada.act(race, "sit-out").json()
        assert (seen["me"], seen["hosting"], len(seen["racers"])) == (None, True, 1)
    seen = ada.act(race, "join").json()
    assert (seen["host"], seen["host_aside"]) == (seen["me"], None)
    ada.act(race, "start")
    assert ada.act(race, "sit-out").json()["code"] == "started"


def test_a_class_fills_the_room_without_its_teacher(race, ada, stranger):
    for _ in range(MAX_RACERS - 2):
        lobby.join(race, make_guest())
    assert stranger.act(race, "join").json()["code"] == "full"
    assert len(ada.act(race, "start").json()["racers"]) == 50
