"""Each fault strikes while games and a race are under way, and nobody steps in to help."""

import socket
from contextlib import suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from testbed.waiting import wait_until
from tests.faults.cluster import Cluster, Round
from tests.support.factories import winnable


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, postgres, redis_server):
    running = Cluster(tmp_path_factory.mktemp("cluster"), postgres, redis_server)
    yield running
    for server in running.servers:
        server.stop()


@pytest.fixture
def play(cluster):
    under_way = Round(cluster)
    yield under_way
    under_way.close()
    for server in cluster.servers:
        print(server.log())


def health(visitor, server):
    response = visitor.http.get(f"{server.url}/healthz")
    return response.status_code, response.json()["status"]


def test_players_of_a_killed_process_carry_on_at_the_other(cluster, play):
    cluster.servers[0].kill()
    play.wait_for_more_moves()
    play.finish()
    cluster.servers[0].launch()
    assert [player.connections for player in play.players] == [2, 1, 2, 1]
    play.check()


def test_a_rolling_restart(cluster, play):
    for server in cluster.servers:
        server.stop()
        assert server.process.returncode == 0
        play.wait_for_more_moves()
        server.start()
    play.finish()
    assert all(player.connections > 1 for player in play.players)
    play.check()


def test_play_goes_on_while_redis_is_away(cluster, play, new_visitor):
    watcher = new_visitor(cluster.servers[0])
    race = watcher.socket(f"/ws/races/{play.code}/")

    def sees_the_other_process():
        moves = play.players[1].acknowledged // 2
        race.until("race", lambda news: news["racers"][1]["move_count"] > moves)

    cluster.redis.stop()
    try:
        wait_until(lambda: health(watcher, cluster.servers[0]) == (200, "degraded"))
        play.wait_for_more_moves()
        sees_the_other_process()
    finally:
        cluster.redis.start()
    wait_until(lambda: all(health(watcher, each) == (200, "ok") for each in cluster.servers))
    wait_until(lambda: cluster.redis.subscribers() == 2, "both processes to subscribe again")
    sees_the_other_process()
    play.finish()
    assert [player.connections for player in play.players] == [1] * 4
    play.check()


def test_postgresql_restarts(cluster, play, new_visitor):
    visitor = new_visitor(cluster.servers[0])
    cluster.postgres.stop()
    try:
        assert health(visitor, cluster.servers[0]) == (503, "down")
        assert visitor.get("dailies").json()["code"] == "unavailable"
    finally:
        cluster.postgres.start()
    play.wait_for_more_moves()
    play.finish()
    wait_until(lambda: all(health(visitor, each) == (200, "ok") for each in cluster.servers))
    play.check()


def test_a_killed_solver_worker_is_replaced(cluster, play, new_visitor):
    visitor = new_visitor(cluster.servers[0])

    def ask_for_hint(index):
        seed, _ = winnable("double", index)
        game = visitor.open_game(visitor.start_game(variant="double", seed=seed))
        game.play(*["d"] * 12)  # Off any line that is known, so that the hint needs a search.
        game.send(type="hint")
        return game

    ask_for_hint(0).until("hint")
    asking = ask_for_hint(1)
    workers = psutil.Process(cluster.servers[0].process.pid).children()
    assert workers
    for worker in workers:
        worker.kill()
    assert asking.until("hint")["status"] == "winnable"
    assert ask_for_hint(2).until("hint")["status"] == "winnable"
    play.finish()
    play.check()


def until_cut_off(connection, message, most):
    """Write one message over and over, reading nothing. Gives whether the server hung up."""
    frame = Frame(Opcode.TEXT, message).serialize(mask=True)
    with suppress(OSError):
        for _ in range(most // 1000):
            connection.sendall(frame * 1000)
        return False
    return True


def test_a_client_that_floods_is_cut_off(cluster, play, new_visitor):
    visitor = new_visitor(cluster.servers[0])
    game = visitor.open_game(visitor.start_game(seed="1"))
    assert until_cut_off(game.connection.socket, b'{"type":"sync"}', most=2_000_000)
    play.wait_for_more_moves()
    play.finish()
    assert [player.connections for player in play.players] == [1] * 4
    play.check()


def test_a_client_that_never_reads_is_cut_off(cluster, play, new_visitor):
    server = cluster.servers[0]
    visitor = new_visitor(server)
    game_id = visitor.start_game(seed="1")
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    deaf.connect(("127.0.0.1", server.port))
    # Its library stops reading once one message waits unread.
    game = visitor.open_game(game_id, sock=deaf, max_queue=1)
    game.play(*["d", "u"] * 2000)
    port = deaf.getsockname()[1]

    def is_cut_off():
        with suppress(ConnectionClosed):
            for _ in range(20):
                game.send(type="sync")  # Each is answered with the whole log.
        peers = psutil.Process(server.process.pid).net_connections()
        return port not in [each.raddr.port for each in peers if each.raddr]

    wait_until(is_cut_off, "the server to drop the client", timeout=120)
    play.finish()
    assert [player.connections for player in play.players] == [1] * 4
    play.check()
