"""Absent racers, idle rooms and dead processes."""

import pytest

from races import presence, tidying
from races.models import Connection, Lease, Race
from tests.races.company import SECOND, connect, disconnect
from tests.races.racing import make_finished, make_room, stock_deals


def after_tidying(caller, race):
    """The host's name, and everyone's."""
    tidying.tidy_races()
    seen = caller.see(race)
    names = {racer["id"]: racer["name"] for racer in seen["racers"]}
    return names.get(seen["host"]), list(names.values())


def connected(caller, race):
    return [racer["connected"] for racer in caller.see(race)["racers"]]


def test_a_racer_is_connected_while_any_living_process_has_them(clock, ada, ben):
    race = make_room(ada.player, ben.player)
    connect(race, ada, ben, process="one")
    connect(race, ada, process="two")
    disconnect(race, ada, process="one")
    assert connected(ada, race) == [True, True]

    clock.shift(presence.LEASE)
    presence.store("two", {(race.code, ada.player.pk)}, set())
    assert connected(ada, race) == [True, False]
    tidying.tidy_races()
    assert (Lease.objects.get().pk, Connection.objects.count()) == ("two", 1)


def test_a_process_given_up_for_dead_brings_its_racers_back(clock, ada):
    race = make_room(ada.player)
    connect(race, ada)
    clock.shift(presence.LEASE)
    tidying.tidy_races()
    presence.store("one", {(race.code, ada.player.pk)}, set())
    assert connected(ada, race) == [True]


def test_an_absent_host_is_replaced_by_someone_who_is_there(clock, ada, ben, cy):
    race = make_room(ada.player, ben.player, cy.player)
    connect(race, ada)
    clock.shift(5 * SECOND)
    disconnect(race, ada)
    clock.shift(presence.ABSENCE - SECOND)
    connect(race, cy)
    assert after_tidying(cy, race)[0] == "Ada"
    clock.shift(SECOND)
    assert after_tidying(cy, race) == ("Cyrus", ["Ada", "Ben", "Cyrus"])


def test_absent_strangers_lose_their_seats_but_only_to_someone_waiting(clock, ada, ben):
    race = make_room(ada.player, ben.player, public=True)
    clock.shift(presence.ABSENCE)
    assert after_tidying(ben, race) == ("Ada", ["Ada", "Ben"])
    connect(race, ben)
    assert after_tidying(ben, race) == ("Ben", ["Ben"])


def test_a_long_outage_costs_nobody_their_seat(clock, ada, ben):
    race = make_room(ada.player, ben.player, public=True)
    connect(race, ada, ben, process="before")
    clock.shift(5 * presence.ABSENCE)
    connect(race, ben, process="after")
    assert after_tidying(ben, race) == ("Ada", ["Ada", "Ben"])


def test_a_rematch_is_handed_on_if_the_host_does_not_come(clock, ada, ben):
    race = make_finished({ada.player: None, ben.player: None})
    stock_deals()
    code = ben.act(race, "rematch").json()["code"]
    assert after_tidying(ben, code) == (None, ["Ben"])
    clock.shift(tidying.REMATCH_HOST_WAIT)
    assert after_tidying(ben, code) == ("Ben", ["Ben"])


@pytest.mark.parametrize(
    ("public", "idle"), [(True, tidying.IDLE_PUBLIC), (False, tidying.IDLE_PRIVATE)]
)
def test_idle_rooms_go_away_and_results_stay(clock, ada, ben, public, idle):
    finished = make_finished({ada.player: None, ben.player: None}, public=public)
    forgotten, lively = (make_room(ada.player, public=public) for _ in range(2))
    clock.shift(idle - SECOND)
    ben.act(lively, "join")
    tidying.tidy_races()
    assert Race.objects.count() == 3
    clock.shift(SECOND)
    tidying.tidy_races()
    assert set(Race.objects.all()) == {finished, lively}
    assert ada.see(forgotten)["code"] == "no_race"
