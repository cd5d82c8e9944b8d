"""A racer who has been gone for a minute, when all the others have finished, has given up."""

import pytest

from games.live import play_moves
from races import presence
from tests.races.company import SECOND, connect, disconnect, wait
from tests.races.racing import finish, game_of, make_running


@pytest.fixture
def duel(clock, ada, ben):
    """Ada has cleared it, and Ben has not finished."""
    return finish(make_running(ada.player, ben.player), {ada.player: 30_000})


def statuses(caller, race):
    return [racer["status"] for racer in caller.see(race)["racers"]]


def assert_given_up_in_a_minute(clock, ada, race):
    wait(clock, presence.ABSENCE - SECOND)
    assert statuses(ada, race) == ["won", "active"]
    wait(clock, SECOND)
    assert (ada.see(race)["phase"], statuses(ada, race)) == ("finished", ["won", "resigned"])


def test_closing_the_page(clock, duel, ada, ben):
    connect(duel, ben)
    wait(clock, 2 * presence.ABSENCE)
    disconnect(duel, ben)
    assert_given_up_in_a_minute(clock, ada, duel)


def test_closing_the_game_s_socket(clock, duel, ada, ben):
    wait(clock, 2 * presence.ABSENCE, tables=[game_of(duel, ben.player).pk])
    wait(clock, SECOND)
    assert_given_up_in_a_minute(clock, ada, duel)


def test_ceasing_to_poll(clock, duel, ada, ben):
    wait(clock, presence.ABSENCE - SECOND)
    ben.see(duel)
    assert_given_up_in_a_minute(clock, ada, duel)


def test_ceasing_to_move(clock, duel, ada, ben):
    wait(clock, 40 * SECOND)
    play_moves(game_of(duel, ben.player), ["d"], [40_000])
    assert_given_up_in_a_minute(clock, ada, duel)


def test_the_minute_begins_anew_after_an_outage(clock, duel, ada, ben):
    presence.store("killed", set(), set(), [game_of(duel, ben.player).pk])
    wait(clock, 3 * presence.ABSENCE)
    assert_given_up_in_a_minute(clock, ada, duel)


def test_the_gone_keep_their_games_while_anyone_plays_on(clock, ada, ben, cy):
    race = make_running(ada.player, ben.player, cy.player)
    wait(clock, 2 * presence.ABSENCE)
    connect(race, ben)
    finish(race, {ada.player: 30_000})
    wait(clock, presence.ABSENCE)
    assert statuses(ada, race) == ["won", "active", "active"]
    disconnect(race, ben)
    wait(clock, presence.ABSENCE)
    assert statuses(ada, race) == ["won", "resigned", "resigned"]
