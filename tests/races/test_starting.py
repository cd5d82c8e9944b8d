"""Who is started, who is waited for, and who is matched with whom."""

import pytest

from games.models import Game
from races import presence, starting
from races.models import Race
from tests.races.company import SECOND, connect, disconnect, phase_and_names, quick, wait
from tests.races.racing import make_finished, make_room, stock_deals


def comes_and_goes(clock, race, caller):
    connect(race, caller)
    clock.shift(SECOND)
    disconnect(race, caller)


def rematch_of(*callers, public=False):
    race = make_finished({caller.player: None for caller in callers}, public=public)
    stock_deals()
    return lambda caller, **body: caller.act(race, "rematch", **body).json()["code"]


@pytest.mark.parametrize("later", [SECOND, 75 * SECOND])
def test_whoever_left_a_rematch_is_not_raced_in_absence(clock, ada, ben, later):
    press = rematch_of(ada, ben, public=True)
    code = press(ada, ready=True)
    comes_and_goes(clock, code, ada)
    wait(clock, later)
    press(ben, ready=True)
    connect(code, ben)
    assert ada.see(code)["racers"][0]["away"]
    wait(clock, starting.WAIT)
    assert ben.see(code)["phase"] == "lobby"


def test_a_page_that_never_loaded_is_not_started(clock, ada, ben):
    press = rematch_of(ada, ben)
    code = press(ada, ready=True, watching=True)
    wait(clock, presence.ARRIVING)
    press(ben, ready=True)
    assert ben.see(code)["phase"] == "lobby"


def test_a_visit_too_brief_to_be_stored_still_counts_as_leaving(clock, ada, ben):
    race = make_room(ada.player, ben.player)
    ada.act(race, "ready")
    clock.shift(SECOND)
    disconnect(race, ada)
    assert ben.act(race, "ready").json()["phase"] == "lobby"


def test_the_racers_of_a_killed_process_are_not_started(clock, ada, ben):
    race = make_room(ada.player, ben.player)
    ada.act(race, "ready")
    connect(race, ada, process="killed")
    clock.shift(presence.ARRIVING)
    assert ben.act(race, "ready").json()["phase"] == "lobby"


def test_a_program_with_no_socket_is_started_however_long_it_waited(clock, ada, ben):
    race = make_room(ada.player, ben.player)
    ada.act(race, "ready")
    wait(clock, 10 * presence.ABSENCE)
    assert ben.act(race, "ready").json()["phase"] == "countdown"


def test_a_program_that_polls_keeps_its_public_seat(clock, ada, ben):
    race = make_room(ada.player, ben.player, public=True)
    connect(race, ben)
    for _ in range(3):
        wait(clock, presence.ABSENCE - SECOND)
        assert phase_and_names(ada, race) == ("lobby", ["Ada", "Ben"])


def test_the_host_starts_only_those_who_are_there(clock, ada, ben, cy):
    race = make_room(ada.player, ben.player)
    comes_and_goes(clock, race, ben)
    assert ada.act(race, "start").json()["code"] == "too_few"
    cy.act(race, "join")
    ada.act(race, "start")
    assert phase_and_names(ada, race) == ("countdown", ["Ada", "Cyrus"])


def test_a_ready_racer_who_is_away_is_waited_for_and_then_left_out(clock, ada, ben, cy):
    race = make_room(ada.player, ben.player, cy.player)
    ada.act(race, "ready")
    comes_and_goes(clock, race, ada)
    ben.act(race, "ready")
    cy.act(race, "ready")
    wait(clock, starting.WAIT - SECOND)
    assert ben.see(race)["phase"] == "lobby"
    wait(clock, SECOND)
    assert phase_and_names(ben, race) == ("countdown", ["Ben", "Cyrus"])
    assert ben.see(race)["host"] == ben.see(race)["me"]


def test_friends_wait_for_one_who_is_not_ready(clock, ada, ben, cy):
    race = make_room(ada.player, ben.player, cy.player)
    ben.act(race, "ready")
    cy.act(race, "ready")
    wait(clock, 10 * starting.WAIT)
    assert (ben.see(race)["phase"], ben.see(race)["waits_until"]) == ("lobby", None)


def test_a_quick_racer_who_drops_off_for_a_moment_is_raced_on_coming_back(clock, ada, ben):
    code = quick(ada)
    comes_and_goes(clock, code, ada)
    assert quick(ben) == code
    wait(clock, 5 * SECOND)
    assert ben.see(code)["phase"] == "lobby"
    connect(code, ada)
    wait(clock, SECOND)
    assert phase_and_names(ben, code) == ("countdown", ["Ada", "Ben"])


def test_quick_racers_in_two_rooms_are_brought_together(clock, ada, ben):
    first = quick(ada)
    comes_and_goes(clock, first, ada)
    wait(clock, presence.ABSENCE)
    second = quick(ben)
    assert ben.act(second, "match").json()["code"] == second != first
    connect(first, ada)
    assert ada.act(first, "match").json()["code"] == second
    assert phase_and_names(ada, second) == ("countdown", ["Ben", "Ada"])
    assert Race.objects.count() == 1


def test_only_a_ready_quick_racer_is_moved(clock, ada, ben, cy, stranger):
    code = quick(ada)
    ada.act(code, "ready", ready=False)
    hosted = make_room(cy.player, public=True)
    for race, caller in ((make_room(ben.player, public=True), ben), (hosted, cy)):
        caller.act(race, "ready")
    assert ada.act(code, "match").json()["code"] == code
    assert stranger.act(code, "match").json()["code"] == code
    assert cy.act(hosted, "match").json()["code"] == hosted.code


def test_two_quick_racers_start_without_an_idle_host(clock, ada, ben, cy):
    race = make_room(ada.player, public=True)
    connect(race, ada)
    assert quick(ben) == quick(cy) == race.code
    assert starting.QUICK_WAIT + starting.COUNTDOWN < 20 * SECOND
    wait(clock, starting.QUICK_WAIT)
    assert phase_and_names(ben, race) == ("countdown", ["Ben", "Cyrus"])
    assert not Game.objects.filter(player=ada.player).exists()


def test_a_rematch_names_who_is_still_to_come_and_waits_for_them(clock, ada, ben, cy):
    press = rematch_of(ada, ben, cy)
    code = press(ada, ready=True)
    assert ada.see(code)["awaited"] == ["Ben", "Cyrus"]
    press(ben, ready=True)
    wait(clock, starting.WAIT - SECOND)
    assert ada.see(code)["awaited"] == ["Cyrus"]
    assert ada.see(code)["waits_until"]
    press(cy)
    wait(clock, starting.WAIT)
    cy.act(code, "ready")
    assert phase_and_names(cy, code) == ("countdown", ["Ada", "Ben", "Cyrus"])


def test_a_racer_who_is_too_late_for_the_rematch_gets_its_code_to_watch(clock, ada, ben, cy):
    press = rematch_of(ada, ben, cy)
    press(ada, ready=True)
    code = press(ben, ready=True)
    wait(clock, starting.WAIT)
    assert press(cy) == code
    assert phase_and_names(cy, code) == ("countdown", ["Ada", "Ben"])


def test_a_rematch_does_not_wait_for_one_who_came_and_left(clock, ada, ben, cy):
    press = rematch_of(ada, ben, cy)
    code = press(ada, ready=True)
    cy.act(press(cy), "leave")
    press(ben, ready=True)
    assert ada.see(code)["phase"] == "countdown"
