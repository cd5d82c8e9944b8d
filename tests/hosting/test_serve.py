"""`pyramid-arena serve`, as someone who hosts it meets it."""

import socket
import stat
import sys
from types import SimpleNamespace

import httpx
import pytest
from click.testing import CliRunner

from pyramid_site.cli import main
from testbed.server import Server, run_command
from testbed.waiting import free_port

pytestmark = pytest.mark.operations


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


def test_windows_is_told_that_it_has_no_supervisor(monkeypatch):
    command = sys.modules["pyramid_site.cli.serve"]
    monkeypatch.setattr(command, "sys", SimpleNamespace(platform="win32"))
    result = CliRunner().invoke(main, ["serve", "--processes", "2"])
    assert result.exit_code == 2
    assert "--processes does not work on Windows" in result.stderr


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
