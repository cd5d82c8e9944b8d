import logging
import socket
from contextlib import suppress
from dataclasses import replace

import pytest
from websockets.exceptions import ConnectionClosed

from games.models import Game
from pyramid_engine.cards import PACK
from pyramid_engine.variants import VARIANTS
from pyramid_site.logs import RedactingFormatter
from pyramid_web import limits
from testbed.waiting import wait_until
from tests.support.factories import make_daily


def start_game(client, **meta):
    body = {"mode": "practice", "variant": "classic", "seed": "1"}
    return client.post("/api/v1/games", body, "application/json", **meta)


def test_a_school_fits_behind_one_address_and_a_flood_of_guests_does_not(db, client):
    def new_guest(**meta):
        client.cookies.clear()
        return start_game(client, **meta)

    assert [new_guest().status_code for _ in range(300)] == [200] * 300
    refused = new_guest(HTTP_X_FORWARDED_FOR="198.51.100.1")
    assert (refused.status_code, refused.json()["code"]) == (429, "rate_limited")
    assert new_guest(REMOTE_ADDR="198.51.100.1").status_code == 200


def test_new_games_are_limited_unless_limits_are_off(db, client, settings, monkeypatch):
    monkeypatch.setattr(limits, "NEW_GAMES", replace(limits.NEW_GAMES, rate="2 per hour"))
    assert [start_game(client).status_code for _ in range(3)] == [200, 200, 429]
    settings.PYRAMID_RATE_LIMITS = False
    assert start_game(client).status_code == 200


def test_practice_never_uses_up_the_daily(db, client, monkeypatch):
    monkeypatch.setattr(limits, "NEW_GAMES", replace(limits.NEW_GAMES, rate="1 per hour"))
    make_daily()
    assert [start_game(client).status_code for _ in range(2)] == [200, 429]

    def attempt():
        Game.objects.update(status="resigned")
        body = {"mode": "daily", "variant": "classic"}
        return client.post("/api/v1/games", body, "application/json").status_code

    assert [attempt() for _ in range(3)] == [200, 200, 429]


def test_an_ipv6_household_counts_as_one_address():
    assert limits.network_of("2001:db8::1") == limits.network_of("2001:db8::ffff:2")
    assert limits.network_of("2001:db8::1") != limits.network_of("2001:db8:0:1::1")
    assert limits.network_of("::ffff:192.0.2.1") == "192.0.2.1"


def test_sockets_and_their_messages_are_limited(start_server, new_visitor):
    visitor = new_visitor(start_server(PYRAMID_RATE_LIMITS="on"))
    game_id = visitor.start_game(seed="1")
    tabs = [visitor.open_game(game_id) for _ in range(limits.MAX_SOCKETS_A_PLAYER)]
    path = f"/ws/games/{game_id}/"
    assert visitor.socket(path).receive()["code"] == "too_many_sockets"

    def flood():
        # In volleys: a socket dropped with a long backlog unread loses its closing code.
        for _ in range(100):
            for _ in range(limits.MESSAGES_A_SECOND):
                tabs[0].send(type="ping")
            for _ in range(limits.MESSAGES_A_SECOND):
                tabs[0].receive()

    with pytest.raises(ConnectionClosed, match="4429"):
        flood()
    with suppress(ConnectionClosed):
        tabs[0].until("error")
    assert tabs[0].heard[-1]["code"] == "rate_limited"
    assert len(tabs[0].heard) > limits.MESSAGE_BURST
    assert tabs[1].play("d")[0]["seq"] == 1
    wait_until(lambda: visitor.socket(path).receive()["type"] == "state", "the freed socket")


def test_a_burst_has_room_to_undo_the_longest_game_at_once():
    for variant in VARIANTS.values():
        cards = len(PACK) * variant.packs
        draws_and_redeals = variant.passes * (cards - variant.pyramid_size + 1)
        assert draws_and_redeals + cards < limits.MESSAGE_BURST


@pytest.mark.parametrize("chunked", [False, True])
def test_a_large_request_is_refused(server, visitor, chunked):
    body = b"x" * 300_000
    response = visitor.http.post(
        f"{server.url}/api/v1/games", content=iter([body]) if chunked else body
    )
    assert (response.status_code, response.json()["code"]) == (413, "too_large")


def test_a_huge_request_is_refused_before_its_body_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.sendall(
            b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999\r\n\r\n"
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize(("query", "charset"), [("a=%00&a=b", "utf-8"), ("a=%2B2AA-", "utf-7")])
def test_text_that_cannot_be_stored_reaches_no_view(db, client, query, charset):
    assert (
        client.get(f"/?{query}", CONTENT_TYPE=f"text/plain; charset={charset}").status_code == 400
    )


def test_pages_carry_a_strict_content_security_policy(db, client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    "line",
    [
        "cannot reach redis://:SECRET@redis:6379/0",
        "Not Found: /accounts/password/reset/key/1-SECRET/",
        "null value in column\nDETAIL: Failing row contains (SECRET)",
    ],
)
def test_secrets_stay_out_of_the_log(line):
    written = RedactingFormatter().format(logging.makeLogRecord({"msg": line}))
    assert "SECRET" not in written
    assert line[:10] in written
