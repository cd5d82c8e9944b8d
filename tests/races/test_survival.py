"""Races across server processes, and servers that die under them."""

import time
from contextlib import ExitStack

import psycopg

from pyramid_engine.layout import Layout
from pyramid_engine.variants import CLASSIC
from races.models import Race
from testbed.server import Server
from testbed.waiting import wait_until
from tests.races.racing import stock_deals, wind_on
from tests.races.watching import gather, racer, watch
from tests.support.factories import winnable


def see(visitor, code):
    return visitor.get(f"races/{code}").json()


def test_a_killed_server_comes_back_to_every_phase(start_server, new_visitor):
    line = stock_deals(4)[0].line.split()
    server = start_server()
    ada, ben = new_visitor(server), new_visitor(server)
    running, waiting, counting, abandoned = (gather(ada, ben) for _ in range(4))
    ada.post(f"races/{waiting}/ready")
    for code in (running, abandoned):
        ada.post(f"races/{code}/start")
    wind_on(Race.objects.get(code=running), 30)
    game_id = see(ben, running)["game"]
    ben.open_game(game_id).play(*line[:10])
    before = ada.post(f"races/{counting}/start").json()

    server.kill()
    wind_on(Race.objects.get(code=abandoned), 700)
    server.start()

    assert racer(watch(ben, waiting).heard[-1], 0)["ready"]
    assert ben.post(f"races/{waiting}/ready").json()["phase"] == "countdown"

    socket = watch(ada, running)
    assert racer(socket.heard[-1], 1)["move_count"] == 10
    game = ben.open_game(game_id)
    assert game.state["moves"] == line[:10]
    assert game.win(line)["time_ms"] > 25_000
    ada.post(f"races/{running}/leave")
    finished = socket.until("race", lambda race: race["phase"] == "finished")
    assert racer(finished, 0)["name"] == ben.get("session").json()["player"]["name"]

    after = see(ada, counting)
    assert (after["starts_at"], after["game"]) == (before["starts_at"], before["game"])
    assert ada.open_game(after["game"]).state["status"] == "active"
    assert time.time() >= Race.objects.get(code=counting).starts_at.timestamp()

    wait_until(lambda: Race.objects.get(code=abandoned).finished_at, "the abandoned race to end")


def stock_deals_in(database, count):
    """The line that wins each. This database is not the one that the tests' ORM is on."""
    seed, line = winnable()
    cards = " ".join(Layout.from_seed(CLASSIC, seed).names())
    for _ in range(count):
        database.execute(
            "INSERT INTO games_deal (variant, purpose, seed, cards, spare, solver_status, line,"
            " optimal, difficulty, created_at) VALUES ('classic', 'race', %s, %s, true,"
            " 'winnable', %s, true, '', now())",
            (seed, cards, " ".join(line)),
        )
    return line


def test_a_race_across_two_processes(tmp_path, postgres, redis_server, new_visitor):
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
        line = stock_deals_in(database, 2)
        ada, ben = map(new_visitor, servers)

        code = gather(ada, ben)
        on_first, on_second = watch(ada, code), watch(ben, code)
        ada.post(f"races/{code}/ready")
        on_second.until(
            "race", lambda race: racer(race, 0)["ready"] and racer(race, 0)["connected"]
        )
        ben.post(f"races/{code}/ready")
        adas, bens = (
            visitor.open_game(socket.until("race", lambda race: race["game"])["game"])
            for visitor, socket in ((ada, on_first), (ben, on_second))
        )
        assert adas.state["cards"] == bens.state["cards"]

        # With the seats locked away from every hub, progress can only have come by Redis.
        with database.transaction():
            database.execute("LOCK races_racer")
            bens.play(*line[:10])
            on_first.until("race", lambda race: racer(race, 1)["move_count"] == 10)

        redis_server.stop()
        try:
            adas.play(*line[:20])
            on_second.until("race", lambda race: racer(race, 0)["move_count"] == 20)
        finally:
            redis_server.start()

        servers[1].kill()
        # Its lease is made to run out now, where a player would wait twelve seconds.
        database.execute(
            "UPDATE races_lease SET expires_at = now() WHERE id IN "
            "(SELECT lease_id FROM races_connection ORDER BY player_id DESC LIMIT 1)"
        )
        away = on_first.until("race", lambda race: not racer(race, 1)["connected"])
        assert racer(away, 0)["connected"]

        ben.url = servers[0].url
        watch(ben, code)
        on_first.until("race", lambda race: racer(race, 1)["connected"])
        bens = ben.open_game(see(ben, code)["game"])
        times = [game.win(line)["time_ms"] for game in (bens, adas)]
        finished = on_first.until("race", lambda race: race["phase"] == "finished")
        assert [(each["place"], each["time_ms"]) for each in finished["racers"]] == [
            (1, times[0]),
            (2, times[1]),
        ]
        assert len({each.post(f"races/{code}/rematch").json()["code"] for each in (ada, ben)}) == 1
        logs = "".join(server.log() for server in servers)
        print(logs)
        assert "Traceback" not in logs
