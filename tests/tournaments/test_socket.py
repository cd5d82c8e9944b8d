"""The tournament socket on a real server, across processes, and through their deaths."""

from contextlib import ExitStack
from datetime import timedelta
from itertools import cycle

import psycopg
from django.utils import timezone

from races import starting
from races.models import Race
from testbed.server import Server
from testbed.waiting import wait_until
from tests.races.racing import stock_deals, wind_on
from tests.races.test_survival import stock_deals_in
from tournaments.models import Tournament

COUNTDOWN_S = starting.COUNTDOWN.total_seconds()


def gather(host, *entrants, **options):
    plan = {"name": "Cup", "variant": "classic", "rounds": 2} | options
    code = host.post("tournaments", **plan).json()["code"]
    for visitor in entrants:
        assert visitor.post(f"tournaments/{code}/join").status_code == 200
    return code


def watch(visitor, code):
    socket = visitor.socket(f"/ws/tournaments/{code}/")
    socket.until("tournament")
    return socket


def until(socket, phase):
    return socket.until("tournament", lambda cup: cup["phase"] == phase)


def see(visitor, code):
    return visitor.get(f"tournaments/{code}").json()


def test_it_sends_what_the_route_gives_and_only_when_that_changes(server, new_visitor):
    stock_deals()
    host, ada, ben, screen = (new_visitor() for _ in range(4))
    code = gather(host, ada, ben)
    own = watch(ada, code)
    assert own.heard == [{"type": "tournament"} | see(ada, code)]
    ada.post(f"tournaments/{code}/join")
    shown = watch(screen, code)  # It is read again for each of these, and is no different.
    ben.post("session/name", name="Benjamin")
    assert own.receive()["entrants"][1] == shown.receive()["entrants"][1] == "Benjamin"

    host.post(f"tournaments/{code}/next-round")
    assert own.receive()["game"] == see(ada, code)["game"] is not None
    assert shown.receive()["game"] is None
    assert screen.socket("/ws/tournaments/CFHJKM/").receive()["code"] == "no_tournament"


def test_each_watcher_reads_the_plan_in_their_own_language(server, new_visitor):
    host, guest = new_visitor(), new_visitor()
    code = gather(host)
    english = watch(host, code)
    german = guest.socket(f"/ws/tournaments/{code}/?language=de")
    assert "2 Runden" in german.until("tournament")["plan"]
    assert "2 rounds" in english.heard[0]["plan"]


def test_an_open_table_learns_of_an_early_end(server, new_visitor):
    stock_deals()
    ada, ben = new_visitor(), new_visitor()
    code = gather(ada, ada, ben)
    game_id = ada.post(f"tournaments/{code}/next-round").json()["game"]
    wind_on(Race.objects.get(), COUNTDOWN_S + 60)
    table = ada.open_game(game_id)
    # The game's row is left alone, so that only what its socket holds can refuse a move.
    Race.objects.update(cut_short=True, limit_s=30)
    moves = cycle("du")

    def refusal():
        table.send_move(next(moves))
        return table.receive().get("code")

    assert wait_until(refusal, "a move to come too late") == "expired"


def test_a_killed_server_comes_back_to_every_phase(start_server, new_visitor):
    stock_deals(7)
    server = start_server()
    ada, ben = new_visitor(server), new_visitor(server)
    soon = (timezone.now() + timedelta(hours=1)).isoformat()
    due = gather(ada, ada, ben, starts_at=soon)
    running, overdue, counting = (gather(ada, ada, ben, rounds=1) for _ in range(3))
    resting = gather(ada, ada, ben, break_s=3600)
    before = {
        code: ada.post(f"tournaments/{code}/next-round").json()
        for code in (running, overdue, resting, counting)
    }
    races = {code: Race.objects.get(code=state["race"]) for code, state in before.items()}
    for code in (running, resting):
        wind_on(races[code], 30)
    line = races[running].deal.line.split()
    ada.open_game(before[running]["game"]).play(*line[:10])
    ada.open_game(before[resting]["game"]).win(races[resting].deal.line.split())
    ben.post(f"tournaments/{resting}/withdraw")

    server.kill()
    wind_on(races[overdue], 700)
    Tournament.objects.filter(code__in=[due, resting]).update(next_round_at=timezone.now())
    server.start()

    socket = watch(ben, running)
    assert ada.open_game(before[running]["game"]).win(line)["status"] == "won"
    ben.post(f"tournaments/{running}/withdraw")
    assert [row["points"] for row in until(socket, "finished")["standings"]] == [67, 0]
    after = see(ada, counting)
    assert after | {"phase": "countdown"} == before[counting]
    wait_until(lambda: Tournament.objects.get(code=overdue).finished_at, "the overdue round")
    wait_until(lambda: (see(ada, due)["round"], see(ada, resting)["round"]) == (1, 2), "the clock")
    assert see(ada, resting)["standings"][0]["points"] == 67


def test_a_tournament_across_two_processes(tmp_path, postgres, redis_server, new_visitor):
    url = postgres.new_database()
    with ExitStack() as running:
        servers = [
            Server(PYRAMID_DATA_DIR=tmp_path, DATABASE_URL=url, REDIS_URL=redis_server.url)
            for _ in range(2)
        ]
        for server in servers:
            running.callback(server.stop)
            server.launch()
        for server in servers:
            server.wait_until_ready()
        database = running.enter_context(psycopg.connect(url, autocommit=True))
        line = stock_deals_in(database, 4)
        ada, ben = map(new_visitor, servers)

        code = gather(ada, ada, ben, break_s=3600)
        sockets = {visitor: watch(visitor, code) for visitor in (ada, ben)}
        ada.post(f"tournaments/{code}/next-round")
        games = {visitor: until(socket, "countdown")["game"] for visitor, socket in sockets.items()}
        database.execute("UPDATE games_game SET started_at = now()")
        for visitor, game_id in games.items():
            visitor.open_game(game_id).win(line)
        first = [until(socket, "break")["standings"] for socket in sockets.values()]
        assert first[0] == first[1]
        assert [row["points"] for row in first[0]] == [67, 33]

        database.execute("UPDATE tournaments_tournament SET next_round_at = now()")
        game_id = until(sockets[ben], "countdown")["game"]
        servers[1].kill()
        database.execute("UPDATE games_game SET started_at = now() WHERE status = 'active'")
        ben.url = servers[0].url
        ben.open_game(game_id).win(line)
        ada.post(f"tournaments/{code}/withdraw")
        final = until(sockets[ada], "finished")["standings"]
        assert [row["points"] for row in final] == [100, 67]
        assert database.execute("SELECT count(*) FROM races_race").fetchone() == (2,)
        assert "Traceback" not in "".join(server.log() for server in servers)
