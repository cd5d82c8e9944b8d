"""/healthz on a SQLite that can be read but not written."""

import sqlite3
from contextlib import closing

import psutil
import pytest

from testbed.server import Server
from testbed.waiting import wait_until

pytestmark = pytest.mark.operations


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("storage")
    server = Server(PYRAMID_DATA_DIR=folder, PYRAMID_TIMEOUT_SECONDS=1).start()
    yield server
    server.stop()


def file_of(site):
    return site.settings["PYRAMID_DATA_DIR"] / "pyramid.sqlite3"


def wait_for_health(site, status_code, database):
    def is_reported():
        answer = site.health()
        return (answer.status_code, answer.json()["database"]) == (status_code, database)

    wait_until(is_reported, f"the database to be {database}")


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="It needs Linux.")
@pytest.mark.parametrize("has_players", [True, False])
def test_a_full_disk_is_reported_until_there_is_room(site, new_visitor, has_players):
    visitor = new_visitor(site)
    game = visitor.open_game(visitor.start_game(seed="1"))
    game.play("d")
    process = psutil.Process(site.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, usual[1]))
    try:
        if has_players:
            game.send_move("d")
            assert game.receive()["code"] == "unavailable"
            assert site.health().status_code == 503
        else:
            wait_for_health(site, 503, "unwritable")
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
    wait_for_health(site, 200, "ok")


def test_a_lock_that_is_kept_is_reported(site):
    with closing(sqlite3.connect(file_of(site))) as other:
        other.execute("BEGIN IMMEDIATE")
        wait_for_health(site, 503, "unwritable")
        other.rollback()
        wait_for_health(site, 200, "ok")
        assert other.execute("PRAGMA foreign_key_check").fetchall() == []


def test_health_checks_seldom_write(client, db, settings, django_assert_num_queries):
    settings.PYRAMID_TIMEOUT_SECONDS = 3600
    client.get("/healthz")
    with django_assert_num_queries(1):
        assert client.get("/healthz").status_code == 200
