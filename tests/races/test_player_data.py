"""Seats, when their player signs in, is erased or is banned."""

from players.banning import set_banned
from players.merging import merge_guest
from players.personal_data import erase, export
from races import lobby
from races.boards import SeriesBoard
from races.models import Race
from races.player_data import Seats
from tests.races.racing import finish, game_of, make_finished, make_room, make_running
from tests.support.factories import make_guest


def seats(caller, race):
    return [(racer["name"], racer["place"]) for racer in caller.see(race)["racers"]]


def test_a_guest_who_signs_in_keeps_seat_game_and_room(ada, ben):
    guest = make_guest()
    room, running = make_room(guest, ben.player), make_running(guest, ben.player)
    game = game_of(running, guest)
    merge_guest(guest, ada.player)
    assert ada.see(running)["game"] == game.pk
    assert ada.act(room, "start").json()["phase"] == "countdown"


def test_a_countdown_that_begins_during_a_merge_loses_no_game(ada, ben, monkeypatch):
    guest = make_guest()
    race = make_room(ben.player, guest)

    move_seats = Seats.merge

    def start_race_first(*arguments):
        lobby.start(race, ben.player)  # After the games have been moved, and before the seats.
        move_seats(*arguments)

    monkeypatch.setattr(Seats, "merge", start_race_first)
    merge_guest(guest, ada.player)
    assert ada.see(race)["game"] == ada.player.games.get().pk


def test_a_guest_and_their_account_in_one_lobby_become_one_seat(ada, ben):
    guest = make_guest()
    race = make_room(guest, ben.player, ada.player)
    merge_guest(guest, ada.player)
    assert seats(ada, race) == [("Ben", None), ("Ada", None)]
    assert ada.see(race)["host"] == ada.see(race)["me"]


def test_a_guest_and_their_account_in_one_race_leave_the_places_alone(ada, ben):
    guest = make_guest()
    race = make_finished({guest: 50_000, ben.player: 60_000, ada.player: 70_000})
    merge_guest(guest, ada.player)
    assert seats(ada, race) == [("Ada", 1), ("Ben", 2), ("Ada", 3)]
    assert "You came 3rd of 3" in ada.page(race).text
    assert [place.entry.wins for place in SeriesBoard(race).places] == [0, 0]


def test_a_second_seat_in_a_running_race_keeps_nobody_waiting_and_is_not_rated(ada, ben):
    guest = make_guest()
    race = make_running(guest, ben.player, ada.player, public=True)
    own = game_of(race, ada.player)
    merge_guest(guest, ada.player)
    assert ada.see(race)["game"] == own.pk
    finish(race, {ada.player: 50_000, ben.player: 60_000})
    assert list(race.racers.order_by("place").values_list("place", "rated")) == [
        (1, True),
        (2, True),
        (3, False),
    ]


def test_signing_in_does_not_undo_a_removal(ada, ben):
    guest = make_guest()
    race = make_room(ben.player, guest)
    lobby.remove(race, ben.player, race.racers.get(player=guest).pk)
    merge_guest(guest, ada.player)
    assert ada.act(race, "join").json()["code"] == "removed"


def test_an_erased_player_leaves_the_others_results_whole(ada, ben):
    finished = make_finished({ada.player: 50_000, ben.player: 60_000})
    running = finish(make_running(ada.player, ben.player), {ben.player: 60_000})
    shared, alone = make_room(ada.player, ben.player), make_room(ada.player)
    erase(ada.player)

    nameless = f"Deleted player {ada.player.pk}"
    assert seats(ben, finished) == [(nameless, 1), ("Ben", 2)]
    assert f"{nameless} wins in 0:50.0" in ben.page(finished).text
    assert seats(ben, running) == [("Ben", 1), (nameless, 2)]
    assert seats(ben, shared) == [("Ben", None)]
    assert not Race.objects.filter(pk=alone.pk).exists()


def test_a_banned_host_is_replaced(ada, ben):
    race = make_room(ada.player, ben.player)
    set_banned(ada.player, banned=True)
    assert ben.see(race)["host"] == ben.see(race)["me"]


def test_a_player_s_races_are_in_their_data(ada, ben):
    race = make_finished({ada.player: 50_000, ben.player: 60_000})
    (row,) = export(ben.player)["races"]
    assert (row["code"], row["game"], row["place"]) == (race.code, game_of(race, ben.player).pk, 2)
