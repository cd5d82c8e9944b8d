"""Behind nginx. Whatever is wrong with the set-up, the answer and the log both name it."""

from contextlib import ExitStack, closing

import pytest
from django.test import Client
from websockets.exceptions import InvalidStatus

from pyramid_site.origins import is_own_origin
from testbed.server import Server
from testbed.waiting import free_port
from tests.support.factories import winnable
from tests.support.nginx import running_nginx
from tests.support.visitor import Visitor

SEED, LINE = winnable()


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    """A server with the settings that the example asks for."""
    server = Server(
        PYRAMID_DATA_DIR=tmp_path_factory.mktemp("public"),
        PYRAMID_ORIGINS=f"https://localhost:{free_port()}",
        PYRAMID_TRUST_PROXY="on",
    )
    yield server.start()
    server.stop()


@pytest.fixture
def visit(tmp_path):
    """Put nginx before a server, and give a visitor of it with the TLS context for sockets."""
    with ExitStack() as running:

        def through_nginx(server, without=None):
            origin = server.settings.get("PYRAMID_ORIGINS", f"https://localhost:{free_port()}")
            port = int(origin.rpartition(":")[2])
            trust = running.enter_context(running_nginx(tmp_path, port, server, without))
            return running.enter_context(closing(Visitor(origin, verify=trust))), trust

        yield through_nginx


def test_the_example_serves_a_game(public, visit):
    visitor, trust = visit(public)
    game = visitor.open_game(visitor.start_game(seed=SEED), ssl=trust)
    assert game.win(LINE)["status"] == "won"
    # Were this header believed, the site would redirect to TLS.
    forged = visitor.http.get(f"{visitor.url}/", headers={"X-Forwarded-Proto": "http"})
    assert forged.status_code == 200


def test_a_proxy_that_passes_no_websockets(public, visit):
    visitor, trust = visit(public, without="Upgrade|Connection")
    with pytest.raises(InvalidStatus, match="426"):
        visitor.open_game(visitor.start_game(seed=SEED), ssl=trust)
    assert "must pass on the Upgrade and Connection headers" in public.log()
    assert "Not Found" not in public.log()


def test_a_proxy_that_hides_the_scheme(public, visit):
    visitor, _ = visit(public, without="X-Forwarded-Proto")
    assert "X-Forwarded-Proto" in visitor.http.get(f"{visitor.url}/").text
    assert "must send X-Forwarded-Proto" in public.log()


def test_a_site_that_was_not_told_its_address(server, visit):
    visitor, trust = visit(server)
    advice = f"does not know {visitor.url} as its address. If you run it, add that to the PYRAMID_O"
    refusal = visitor.post("games", mode="practice", variant="classic", seed=SEED)
    assert (refusal.status_code, refusal.json()["code"]) == (403, "csrf")
    assert advice in refusal.json()["message"]
    assert advice in visitor.submit("/account/login/").text
    with pytest.raises(InvalidStatus, match="403"):
        visitor.socket("/ws/races/ABCDEF/", ssl=trust)
    assert f"{visitor.url!r}. If that is this site's address, add it to PYRAMID_O" in server.log()
    assert "set PYRAMID_TRUST_PROXY=on" in server.log()


def test_an_unknown_host(client, caplog):
    headers = {"Host": "cards.example.org", "X-Forwarded-Proto": "https"}
    page, answer = (client.get(path, headers=headers) for path in ("/", "/api/v1/session"))
    assert (page.status_code, answer.status_code) == (400, 400)
    for text in page.text, answer.json()["message"], caplog.text:
        assert "https://cards.example.org" in text
        assert "PYRAMID_ORIGINS" in text
        assert "ALLOWED_HOSTS" not in text


@pytest.mark.parametrize(
    ("origins", "cause"),
    [([], "needs cookies"), (["https://testserver"], "Open it at https://testserver.")],
)
def test_a_player_whose_cookie_is_missing_is_told_why(settings, db, origins, cause):
    settings.PYRAMID_ORIGINS, settings.CSRF_COOKIE_SECURE = origins, bool(origins)
    browser = Client(enforce_csrf_checks=True, headers={"Origin": "http://testserver"})
    assert cause in browser.post("/api/v1/games", {}, "application/json").json()["message"]


def test_the_host_of_a_secure_site_can_play_at_their_own_machine(settings):
    def may_open_socket(host):
        headers = [(b"origin", f"http://{host}".encode()), (b"host", host.encode())]
        return is_own_origin({"headers": headers})

    settings.SESSION_COOKIE_SECURE, settings.ALLOWED_HOSTS = True, ["127.0.0.1", "example.org"]
    assert may_open_socket("127.0.0.1:8000")
    assert not may_open_socket("example.org")
