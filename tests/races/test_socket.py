"""The race socket, on the real server."""

import json
import time

import pytest
from websockets.exceptions import ConnectionClosed

from races.models import Connection, Race, TableConnection
from testbed.waiting import wait_until
from tests.races.racing import stock_deals, wind_on
from tests.races.watching import gather, racer, watch


@pytest.fixture
def pair(server, new_visitor):
    """Two visitors in a lobby, its code, and a line that wins its deal."""
    deal, _ = stock_deals(2)
    host, rival = new_visitor(), new_visitor()
    return host, rival, gather(host, rival), deal.line.split()


def begin(host, code):
    """Start the race without its countdown."""
    host.post(f"races/{code}/start")
    wind_on(Race.objects.get(code=code), 5)


def open_game(visitor, code):
    return visitor.open_game(visitor.get(f"races/{code}").json()["game"])


def test_the_socket_sends_what_the_api_answers(pair):
    host, rival, code, _ = pair
    socket = watch(rival, code.lower())
    host.post(f"races/{code}/ready")
    heard = socket.until(
        "race", lambda race: racer(race, 0)["ready"] and racer(race, 1)["connected"]
    )
    assert heard == {"type": "race", **rival.get(f"races/{code}").json()}
    assert heard["me"] == racer(heard, 1)["id"]


def test_a_game_given_up_in_the_last_second_of_the_countdown_is_dealt_as_over(pair):
    host, rival, code, _ = pair
    host.post(f"races/{code}/start")
    wind_on(Race.objects.get(code=code), 3.5)
    game = rival.socket(f"/ws/games/{rival.get(f'races/{code}').json()['game']}/")
    starts_at = Race.objects.get(code=code).starts_at.timestamp()
    wait_until(lambda: time.time() > starts_at - 0.7)
    rival.post(f"races/{code}/leave")
    assert game.until("result")["status"] == "resigned"


def test_no_card_comes_before_the_countdown_ends(pair):
    host, rival, code, _ = pair
    socket = watch(rival, code)
    host.post(f"races/{code}/start")
    counting = socket.until("race", lambda race: race["phase"] != "lobby")
    starts_at = Race.objects.get().starts_at.timestamp()
    game = rival.open_game(counting["game"])
    assert time.time() >= starts_at
    assert [message["type"] for message in game.heard] == ["state"]
    assert socket.until("race", lambda race: race["phase"] == "running")["game"] == counting["game"]


def test_a_spectator_sees_progress_and_places_but_no_card(pair, new_visitor):
    host, rival, code, line = pair
    begin(host, code)
    spectator = new_visitor()
    socket = watch(spectator, code)
    game = open_game(rival, code)
    game.play(*line[:20])
    moving = socket.until("race", lambda race: racer(race, 1)["move_count"] == 20)
    taken = [int(place) for move in line[:20] for place in move.split("+") if place.isdigit()]
    assert racer(moving, 1)["taken"] == sum(1 << place for place in taken)
    assert [(each["cleared"], each["rank"]) for each in moving["racers"]] == [
        (0, 2),
        (len(taken), 1),
    ]

    result = game.win(line)
    waiting = socket.until("race", lambda race: racer(race, 1)["status"] == "won")
    assert (waiting["phase"], racer(waiting, 1)["time_ms"]) == ("running", result["time_ms"])
    assert (
        spectator.get(f"games/{Race.objects.get().racers.last().game_id}/record").status_code == 403
    )
    deal = Race.objects.get().deal
    said = json.dumps(socket.heard)
    assert not any(f'"{text}"' in said for text in [*deal.cards.split(), *line, deal.seed])
    assert {heard["game"] for heard in socket.heard} == {None}

    open_game(host, code).send(type="resign")
    finished = socket.until("race", lambda race: race["phase"] == "finished")
    assert [(each["place"], each["status"]) for each in finished["racers"]] == [
        (1, "won"),
        (2, "resigned"),
    ]
    next_code = host.post(f"races/{code}/rematch").json()["code"]
    assert socket.until("race", lambda race: race["rematch"])["rematch"] == next_code


def test_a_racer_is_connected_until_their_last_tab_closes(pair):
    host, rival, code, _ = pair
    socket = watch(host, code)
    first, second = watch(rival, code), watch(rival, code)
    socket.until("race", lambda race: racer(race, 1)["connected"])
    first.close()
    rival.post(f"races/{code}/ready")
    assert racer(socket.until("race", lambda race: racer(race, 1)["ready"]), 1)["connected"]
    second.close()
    socket.until("race", lambda race: not racer(race, 1)["connected"])
    socket.close()
    wait_until(lambda: not Connection.objects.exists(), "the last connection to be forgotten")


@pytest.mark.parametrize("code", ["CCCCCC", "nonsense", "%00"])
def test_a_wrong_code_is_told_so(visitor, code):
    socket = visitor.socket(f"/ws/races/{code}/")
    assert socket.receive()["code"] == "no_race"
    with pytest.raises(ConnectionClosed, match="4404"):
        socket.receive()


def test_watchers_are_told_when_the_room_closes(pair, new_visitor):
    host, rival, code, _ = pair
    socket = watch(new_visitor(), code)
    for each in (host, rival):
        each.post(f"races/{code}/leave")
    assert socket.until("error")["code"] == "no_race"


def test_the_socket_tells_the_time_and_takes_no_orders(pair):
    host, _, code, _ = pair
    socket = watch(host, code)
    before = time.time()
    socket.send(type="clock")
    assert before - 0.001 <= socket.until("clock")["now_ms"] / 1000 <= time.time() + 0.001
    socket.send(type="start")
    assert socket.until("error")["code"] == "unknown_type"


def test_a_program_that_holds_only_its_game_s_socket_is_known_to_be_there(pair):
    host, rival, code, _ = pair
    begin(host, code)
    open_game(rival, code)
    watch(host, code)  # Any arrival makes the process store its sockets at once.
    game_id = rival.get(f"races/{code}").json()["game"]
    wait_until(TableConnection.objects.filter(game_id=game_id).exists)
