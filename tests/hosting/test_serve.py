"""`pyramid-arena serve`, as someone who hosts it meets it."""

import os
import signal
import socket
import stat

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from games.log import record_of
from games.models import Game
from testbed.server import Server, run_command
from testbed.waiting import free_port, wait_until
from tests.support.factories import winnable

SEED, LINE = winnable()


def get(url, **headers):
    return httpx.get(url, headers=headers, trust_env=False, timeout=60)


def one_line_cause(tmp_path, *options, **settings):
    result = run_command("serve", "--port", 0, *options, PYRAMID_DATA_DIR=tmp_path, **settings)
    assert result.returncode != 0
    (line,) = result.stderr.splitlines()
    return line


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in one_line_cause(tmp_path, "--port", port)


def test_an_unreachable_database_is_named_without_its_password(tmp_path):
    url = f"postgresql://pyramid:hunter2@127.0.0.1:{free_port()}/arena"
    line = one_line_cause(tmp_path, DATABASE_URL=url)
    assert "Cannot use the database" in line
    assert "refused" in line
    assert "hunter2" not in line


def test_a_damaged_database_file_is_named_and_left_alone(tmp_path):
    (tmp_path / "pyramid.sqlite3").write_text("not a database, though long enough for a header")
    assert "file is not a database" in one_line_cause(tmp_path)
    assert (tmp_path / "pyramid.sqlite3").read_text().startswith("not a database")


def test_several_processes_need_redis(tmp_path):
    assert "set REDIS_URL" in one_line_cause(tmp_path, "--processes", 2)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://somewhere/arena"),
        ("PYRAMID_ORIGINS", "pyramid.example.org"),
        ("PYRAMID_MIN_MS_PER_MOVE", "fast"),
        ("PYRAMID_RATE_LIMITS", "of"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, name, value):
    assert name in one_line_cause(tmp_path, **{name: value})


def test_two_fresh_processes_on_one_folder_share_a_secret_and_a_daily(tmp_path, new_visitor):
    servers = [Server(PYRAMID_DATA_DIR=tmp_path / "new").launch() for _ in range(2)]
    try:
        visitor = new_visitor(servers[0].wait_until_ready())
        game_id = visitor.start_game("daily")
        visitor.url = servers[1].wait_until_ready().url
        assert visitor.start_game("daily") == game_id
    finally:
        for each in servers:
            each.stop()
    assert f"Pyramid Arena is at {servers[0].url}/" in servers[0].log()
    assert sum("need Redis" in each.log() for each in servers) == 1
    assert stat.S_IMODE((tmp_path / "new" / "secret_key").stat().st_mode) == 0o600


def test_sigterm_acknowledges_what_it_took_and_says_reconnect(start_server, new_visitor):
    server = start_server()
    visitor = new_visitor(server)
    game_id = visitor.start_game(seed=SEED)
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


def test_a_supervisor_replaces_a_dead_process(tmp_path, postgres, redis_server):
    urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis_server.url}
    server = Server("--processes", "2", PYRAMID_DATA_DIR=tmp_path, **urls).start()
    supervisor = psutil.Process(server.process.pid)
    try:
        first, second = (child.pid for child in supervisor.children())
        os.kill(first, signal.SIGKILL)
        wait_until(lambda: {child.pid for child in supervisor.children()} - {first, second})
        assert get(f"{server.url}/healthz").json()["redis"] == "ok"
        children = supervisor.children()
    finally:
        server.stop()
    assert not any(child.is_running() for child in children)


def test_the_deployment_checks_are_clean(tmp_path):
    result = run_command(
        *("manage", "check", "--deploy", "--fail-level", "DEBUG"),
        PYRAMID_DATA_DIR=tmp_path,
        PYRAMID_ORIGINS="https://pyramid.example.org",
        PYRAMID_TRUST_PROXY="on",
    )
    assert result.stdout == "System check identified no issues (0 silenced).\n", result.stderr


def test_static_files_are_compressed_and_kept_for_ever(server):
    page = get(f"{server.url}/").text
    address = next(part for part in page.split('"') if part.endswith(".css"))
    response = get(server.url + address)
    assert response.headers["content-encoding"] == "gzip"
    assert "immutable" in response.headers["cache-control"]
    of_another_release = "/static/v-0123456789/" + address.split("/", 3)[3]
    assert get(server.url + of_another_release).text == response.text
