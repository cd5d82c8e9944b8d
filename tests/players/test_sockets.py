"""A socket learns who opened it only once, so it has to be closed when that stops being true."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from players.models import Player
from tests.players.accounts import client_of
from tests.support.factories import PASSWORD, make_account

NEW_PASSWORD = "nine rows of cards"


@pytest.fixture(autouse=True)
def _hashes_that_the_server_reads(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]


def submit(visitor, path, **fields):
    token = visitor.get("session").json()["csrf_token"]
    answer = visitor.http.post(visitor.url + path, data=fields | {"csrfmiddlewaretoken": token})
    assert answer.status_code == 302, answer.text


@pytest.fixture
def signed_in(server, new_visitor, settings):
    """A browser of this account's. It skips the form, where hashing a password is slow."""

    def open_browser(player):
        visitor = new_visitor()
        key = client_of(player).session.session_key
        visitor.http.cookies.set(settings.SESSION_COOKIE_NAME, key, domain="127.0.0.1")
        return visitor

    return open_browser


def play(visitor):
    game_id = visitor.start_game(seed="1")
    return game_id, visitor.open_game(game_id)


def assert_signed_out(socket, why="signed out"):
    error = socket.until("error")
    assert (error["code"], why in error["message"]) == ("signed_out", True)
    with pytest.raises(ConnectionClosed) as closed:
        socket.receive()
    assert closed.value.rcvd.code == 4403


def test_signing_out_closes_this_browsers_sockets_only(signed_in):
    ada = make_account("Ada")
    here, there = signed_in(ada), signed_in(ada)
    (_, closing), (_, staying) = play(here), play(there)
    submit(here, "/account/logout/")
    assert_signed_out(closing)
    assert staying.play("d")[0]["seq"] == 1


def test_a_game_goes_on_through_sign_up_and_still_closes_on_sign_out(visitor):
    _, socket = play(visitor)
    submit(visitor, "/account/signup/", username="Ada", password1=PASSWORD, password2=PASSWORD)
    socket.play("d")
    submit(visitor, "/account/logout/")
    assert_signed_out(socket)


def test_a_merge_closes_the_guests_socket_and_the_account_plays_on(visitor):
    make_account("Ada")
    game_id, socket = play(visitor)
    socket.play("d")
    submit(visitor, "/account/login/", login="Ada", password=PASSWORD)
    assert_signed_out(socket)
    assert visitor.open_game(game_id).state["moves"] == ["d"]


def test_a_ban_closes_the_players_sockets_for_good(visitor, signed_in):
    host = signed_in(Player.objects.create_superuser("Host", PASSWORD))
    game_id, socket = play(visitor)
    player_id = visitor.get("session").json()["player"]["id"]
    submit(host, "/admin/players/player/", action="ban", _selected_action=player_id)
    assert_signed_out(socket, why="banned")
    with pytest.raises(InvalidStatus):
        visitor.open_game(game_id)


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/account/delete/", {"password": PASSWORD}),
        (
            "/account/password/change/",
            {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD},
        ),
    ],
)
def test_deleting_or_a_new_password_closes_sockets_in_other_browsers(signed_in, path, fields):
    ada = make_account("Ada")
    _, socket = play(signed_in(ada))
    submit(signed_in(ada), path, **fields)
    assert_signed_out(socket)
