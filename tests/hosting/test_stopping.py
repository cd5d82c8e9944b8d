"""SIGTERM and Ctrl-C always end the server, and it keeps every move that it acknowledged."""

import signal
import socket
from contextlib import contextmanager

import psutil
import pytest
from django.db import connection, transaction
from websockets.exceptions import ConnectionClosed

from games.log import record_of
from games.models import Game
from testbed.server import Server
from testbed.waiting import wait_until

pytestmark = pytest.mark.operations

FOR_EVER = 3600


def test_sigterm_acknowledges_what_it_took_and_says_reconnect(start_server, new_visitor):
    server = start_server()
    visitor = new_visitor(server)
    game_id = visitor.start_game(seed="1")
    game = visitor.open_game(game_id)
    for move in ["d", "u"] * 500:
        game.send_move(move)
    game.receive()
    server.process.send_signal(signal.SIGTERM)

    assert game.until("error")["code"] == "restarting"
    with pytest.raises(ConnectionClosed, match="4503"):
        game.receive()
    assert server.process.wait(60) == 0
    acks = [message for message in game.heard if message["type"] == "ack"]
    assert len(acks) == len(record_of(Game.objects.get(pk=game_id)).moves)
    assert "Traceback" not in server.log()
    assert "unfinished" not in server.log()


@contextmanager
def stuck_on_the_database(server, visitor):
    """A move and a request both wait for a lock. Gives the game's socket, one move in."""
    game = visitor.open_game(visitor.start_game(seed="1"))
    game.play("d")
    with transaction.atomic(), socket.create_connection(("127.0.0.1", server.port)) as request:
        if connection.vendor == "postgresql":  # SQLite's transaction has locked everything.
            connection.cursor().execute("LOCK games_game IN EXCLUSIVE MODE")
        game.send_move("d")
        body = b'{"mode": "practice", "variant": "classic", "seed": "2"}'
        token = visitor.get("session").json()["csrf_token"]
        cookie = "; ".join(f"{name}={value}" for name, value in visitor.http.cookies.items())
        request.sendall(
            f"POST /api/v1/games HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie}\r\n"
            f"X-CSRFToken: {token}\r\nContent-Length: {len(body)}\r\n\r\n".encode()
            + body
        )
        visitor.get("session")  # By its answer, the server has read the others.
        yield game
    assert record_of(Game.objects.get()).moves[0] == "d"


def test_a_request_that_outlasts_the_drain_does_not_keep_the_server(start_server, new_visitor):
    server = start_server(PYRAMID_TIMEOUT_SECONDS=1)
    with stuck_on_the_database(server, new_visitor(server)) as game:
        server.process.send_signal(signal.SIGTERM)
        assert game.receive()["code"] in ("restarting", "unavailable")
        assert server.process.wait(60) == 0


def test_a_second_signal_stops_at_once(start_server, new_visitor):
    server = start_server(PYRAMID_TIMEOUT_SECONDS=FOR_EVER)
    with stuck_on_the_database(server, new_visitor(server)):
        server.process.send_signal(signal.SIGINT)
        wait_until(lambda: "Stopping" in server.log())
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 128 + signal.SIGINT


@pytest.fixture(scope="module")
def supervised(tmp_path_factory, postgres, redis_server):
    """Starts `--processes 2`, and gives it with its children."""
    shared = {
        "PYRAMID_DATA_DIR": tmp_path_factory.mktemp("supervised"),
        "DATABASE_URL": postgres.new_database(),
        "REDIS_URL": redis_server.url,
    }

    @contextmanager
    def start(**settings):
        listening = redis_server.subscribers() + 2
        server = Server("--processes", "2", **shared, **settings).start()
        try:
            wait_until(lambda: redis_server.subscribers() >= listening, "both processes")
            yield server, psutil.Process(server.process.pid).children()
        finally:
            server.stop()

    return start


def have_ended(processes):
    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return not any(map(is_alive, processes))


def test_a_supervisor_replaces_a_dead_process_and_kills_a_frozen_one(supervised):
    with supervised(PYRAMID_TIMEOUT_SECONDS=1) as (server, (dead, frozen)):
        dead.kill()
        supervisor = psutil.Process(server.process.pid)
        children = [frozen, *wait_until(lambda: set(supervisor.children()) - {dead, frozen})]
        wait_until(lambda: server.health().json()["redis"] == "ok")
        frozen.suspend()
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(60) == 0
        wait_until(lambda: have_ended(children))


def test_only_a_second_ctrl_c_cuts_a_supervised_drain_short(supervised):
    with supervised(PYRAMID_TIMEOUT_SECONDS=FOR_EVER) as (server, (frozen, sound)):
        frozen.suspend()
        for process in sound, server.process:  # As a terminal sends it.
            process.send_signal(signal.SIGINT)
        wait_until(lambda: have_ended([sound]))
        assert "at once" not in server.log()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 128 + signal.SIGINT
        wait_until(lambda: have_ended([frozen]))
