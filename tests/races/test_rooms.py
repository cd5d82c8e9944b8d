"""Quick race, the list of open rooms, and rematches."""

import time_machine
from django.utils import timezone

from races import presence, rooms
from races.boards import SeriesBoard
from races.models import MAX_RACERS, Race
from tests.races.company import quick
from tests.races.racing import finish, make_finished, make_room, make_running, stock_deals
from tests.support.factories import make_guest


def listed(caller):
    return [row["code"] for row in caller.client.get("/api/v1/races").json()["rows"]]


def later(by):
    return time_machine.travel(timezone.now() + by)


def test_quick_race_opens_a_room_and_the_next_player_starts_it(ada, ben, cy):
    code = quick(ada)
    assert quick(ada) == code
    assert (ada.see(code)["public"], ada.see(code)["phase"]) == (True, "lobby")
    assert quick(cy, "double") != code
    assert quick(ben) == quick(ben) == code
    assert ada.see(code)["phase"] == "countdown"
    assert quick(cy) != code


def test_quick_race_passes_over_a_room_whose_racers_have_gone(ada, ben):
    code = quick(ada)
    visit = (code, ada.player.pk)
    presence.store("process", {visit}, {visit})
    assert listed(ben) == [code]
    presence.store("process", set(), {visit})
    assert listed(ben) == []
    with later(presence.ABSENCE):
        other = quick(ben)
        assert other != code
        assert quick(ada) == other


def test_quick_race_passes_over_a_room_that_removed_the_player(ada, ben):
    race = make_room(ada.player, ben.player, public=True)
    ada.act(race, "remove", racer=ben.see(race)["me"])
    assert quick(ben) != race.code


def test_only_public_lobbies_with_a_seat_are_listed_fullest_first(ada, ben, cy):
    make_room(ada.player)
    make_running(ada.player, ben.player, public=True)
    make_room(*(make_guest() for _ in range(MAX_RACERS)), public=True)
    small = make_room(ada.player, public=True)
    large = make_room(ben.player, cy.player, public=True)
    assert listed(cy) == [large.code, small.code]
    assert "2 waiting" in cy.client.get("/races/open/").text
    with later(presence.ARRIVING):
        assert listed(cy) == []


def test_a_rematch_is_one_room_with_the_same_host_and_settings(ada, ben, stranger):
    race = make_room(ada.player, ben.player, variant="open", public=True)
    ada.act(race, "limit", limit_s=120)
    assert ben.act(race, "rematch").json()["code"] == "not_finished"
    ada.act(race, "start")
    finish(race, {ada.player: None, ben.player: None})
    assert stranger.act(race, "rematch").status_code == 403

    stock_deals(1, "open")
    (code,) = {each.act(race, "rematch").json()["code"] for each in (ben, ben, ada, stranger)}
    again = ada.see(code)
    assert [racer["name"] for racer in again["racers"]] == ["Ben", "Ada"]
    assert (again["phase"], again["host"]) == ("lobby", again["me"])
    assert (again["variant"], again["public"], again["limit_s"]) == ("open", True, 120)
    assert Race.objects.get(code=code).deal_id != race.deal_id
    assert ada.see(race)["rematch"] == code
    assert listed(stranger) == []


def test_a_rematch_that_everyone_left_can_be_called_again(ada, ben):
    race = make_finished({ada.player: None, ben.player: None})
    stock_deals()
    ada.act(ada.act(race, "rematch").json()["code"], "leave")
    assert ada.see(race)["rematch"] is None
    assert ben.see(ben.act(race, "rematch").json()["code"])["phase"] == "lobby"


def test_the_series_keeps_a_running_score(ada, ben):
    races = [make_finished({ada.player: 50_000, ben.player: 60_000})]
    make_finished({ben.player: 50_000, ada.player: None})
    for times in ((70_000, 70_000), (None, 80_000)):
        stock_deals()
        for player in (ada.player, ben.player):
            room = rooms.rematch(races[-1], player, ready=True)
        races.append(finish(room, dict(zip((ada.player, ben.player), times, strict=True))))
    scores = [[(t.rank, t.player.name, t.entry.wins) for t in SeriesBoard(r).places] for r in races]
    assert scores == [
        [(1, "Ada", 1), (2, "Ben", 0)],
        [(1, "Ada", 2), (2, "Ben", 1)],
        [(1, "Ada", 2), (1, "Ben", 2)],
    ]


def test_a_code_that_is_taken_is_drawn_again(ada, ben, monkeypatch):
    taken = make_room(ada.player).code
    letters = iter(taken + "C" * 6)
    monkeypatch.setattr("races.codes.secrets.choice", lambda _: next(letters))
    assert make_room(ben.player).code == "CCCCCC"
