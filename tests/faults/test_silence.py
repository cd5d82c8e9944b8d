"""PostgreSQL, Redis and the mail server stop answering, or stop storing, and say nothing of it."""

import socket
from contextlib import ExitStack, closing, suppress
from types import SimpleNamespace

import psycopg
import pytest
from websockets.exceptions import WebSocketException

from testbed.relay import Relay
from testbed.server import Server
from testbed.waiting import wait_until
from tests.faults.cluster import SteadyPlayer
from tests.support.factories import PASSWORD, winnable
from tests.support.visitor import GameSocket

pytestmark = pytest.mark.operations

SEED, LINE = winnable()


@pytest.fixture(scope="module")
def _site(tmp_path_factory, postgres, redis_server):
    with ExitStack() as running:
        url = postgres.new_database()
        database = running.enter_context(closing(Relay(url)))
        redis = running.enter_context(closing(Relay(redis_server.url)))
        mail = running.enter_context(socket.create_server(("127.0.0.1", 0)))
        server = Server(
            PYRAMID_DATA_DIR=tmp_path_factory.mktemp("silence"),
            DATABASE_URL=database.url,
            REDIS_URL=redis.url,
            EMAIL_URL=f"smtp://127.0.0.1:{mail.getsockname()[1]}",
            PYRAMID_TIMEOUT_SECONDS=1,
        )
        running.callback(server.stop)
        admin = running.enter_context(psycopg.connect(url, autocommit=True))
        yield SimpleNamespace(server=server.start(), database=database, redis=redis, admin=admin)


@pytest.fixture
def site(_site):
    wait_for_health(_site, status="ok")
    yield _site
    print(_site.server.log())


@pytest.fixture
def player(site, new_visitor):
    """One move into a game."""
    visitor = new_visitor(site.server)

    def begin():
        """A connection that an earlier test spoilt costs one request, which a page would repeat."""
        answer = visitor.post("games", mode="practice", variant="classic", seed=SEED, resume=True)
        with suppress(WebSocketException):
            if answer.is_success:
                game = visitor.socket(f"/ws/games/{answer.json()['id']}/", GameSocket)
                game.until("state")
                game.send_move(LINE[0], seq=1)
                return game.until("ack") and answer.json()["id"]
        return None

    game_id = wait_until(begin, "a game to begin")
    steady = SteadyPlayer(visitor, game_id, LINE[1:], [site.server])
    steady.log, steady.acknowledged = LINE[:1], 1
    steady.may_finish.set()
    return steady


def wait_for_health(site, **wanted):
    wait_until(lambda: wanted.items() <= site.server.health().json().items(), f"health {wanted}")


def assert_wins(player, site):
    player.play()
    stored = site.admin.execute(
        "SELECT move FROM games_loggedmove WHERE game_id = %s ORDER BY seq", [player.game_id]
    )
    assert (player.result["status"], [move for (move,) in stored]) == ("won", LINE)


def test_connections_die_in_a_commit_that_has_locked_the_game(site, player):
    site.database.dies_at = b"games_loggedmove (game_id"
    assert_wins(player, site)
    assert site.database.dies_at is None


def test_a_silent_database_is_reported_and_play_goes_on_when_it_is_back(site, player):
    site.database.go_away()
    try:
        answer = site.server.health()
        assert (answer.status_code, answer.json()["database"]) == (503, "down")
    finally:
        site.database.come_back()
    assert_wins(player, site)


def test_a_demoted_database_is_reported_and_left_for_the_new_one(site, player):
    name = site.admin.info.dbname
    site.admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    site.admin.execute(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
    try:
        wait_for_health(site, status="down", database="unwritable")
        refused = player.visitor.post("games", mode="practice", variant="classic", seed="2")
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
    finally:
        # Connections that are open stay read-only.
        site.admin.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
    wait_for_health(site, status="ok")
    assert_wins(player, site)


def test_a_silent_redis_is_reported_and_heard_again(site, player, redis_server):
    site.redis.go_away()
    try:
        wait_for_health(site, status="degraded")
        assert_wins(player, site)
    finally:
        subscribed = redis_server.subscribers()
        site.redis.come_back()
    wait_for_health(site, status="ok")
    assert redis_server.subscribers() > subscribed


def test_a_silent_mail_server_is_given_up_on(site, new_visitor):
    email = "ada@example.org"
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    ada, asker = new_visitor(site.server), new_visitor(site.server)
    details = {"username": "Ada", "email": email, **passwords}
    wait_until(lambda: ada.submit("/account/signup/", **details).status_code != 503)
    wait_until(lambda: asker.submit("/account/password/reset/", email=email).is_redirect)
    wait_until(lambda: "A mail could not be sent" in site.server.log(), "the log to say so")
