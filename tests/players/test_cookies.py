"""Cookies are named for the site. Those under Django's default names may be ours, or another's."""

import pytest
from django.conf import settings
from django.contrib.messages import INFO, Message
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.test import Client

from testbed.server import run_command
from tests.players.accounts import client_of, who
from tests.support.factories import PASSWORD, make_account, make_guest

OTHER_SITES = {"sessionid": "x" * 32, "csrftoken": "y" * 32, "messages": "W10:signed:elsewhere"}


def browser_with(**cookies):
    client = Client(enforce_csrf_checks=True)
    client.cookies.load(cookies)
    return client


def old_token():
    """A `csrftoken` cookie, and a token that was handed out with it."""
    request = HttpRequest()
    token = get_token(request)
    return request.META["CSRF_COOKIE"], token


def rename(client, token, name="Ada"):
    return client.post(
        "/api/v1/session/name", {"name": name}, "application/json", headers={"X-CSRFToken": token}
    )


def submit(client, path, **fields):
    token = client.get("/api/v1/session").json()["csrf_token"]
    return client.post(path, fields | {"csrfmiddlewaretoken": token}, follow=True)


def test_the_name_follows_from_the_secret_key_alone_and_for_good(tmp_path):
    show = "from django.conf import settings; print(settings.SESSION_COOKIE_NAME)"
    site = {"PYRAMID_SECRET_KEY": "a key", "PYRAMID_DATA_DIR": tmp_path}
    shown = run_command("manage", "shell", "-v0", "-c", show, **site).stdout
    assert shown.strip() == "pyramid_87c9f0f5_session"


def test_two_sites_on_one_host_name_keep_their_guests(server, start_server, visitor, tmp_path):
    second = start_server(PYRAMID_DATA_DIR=tmp_path, DATABASE_URL="", REDIS_URL="")
    for visitor.url, name in [(server.url, "Here"), (second.url, "There")]:
        token = visitor.get("session").json()["csrf_token"]
        visitor.http.post(
            f"{visitor.url}/api/v1/session/name",
            json={"name": name},
            headers={"X-CSRFToken": token},
        )
    for visitor.url, name in [(server.url, "Here"), (second.url, "There")]:
        assert visitor.get("session").json()["player"]["name"] == name


def test_another_sites_cookies_outlast_a_whole_visit(db):
    client = browser_with(**OTHER_SITES)
    assert "Your name is changed" in submit(client, "/account/", name="Ada").text
    submit(client, "/account/signup/", username="Ada", password1=PASSWORD, password2=PASSWORD)
    submit(client, "/account/logout/")
    assert who(client) is None
    assert "signed in" in submit(client, "/account/login/", login="Ada", password=PASSWORD).text
    assert "are deleted" in submit(client, "/account/delete/", password=PASSWORD).text
    default_named = {n: each.value for n, each in client.cookies.items() if "pyramid" not in n}
    assert default_named == OTHER_SITES


@pytest.mark.parametrize("first_visit", ["/", "/api/v1/session", "/no/such/page/"])
def test_an_old_session_is_safe_from_the_first_visit(db, first_visit):
    guest = make_guest()
    client = browser_with(sessionid=client_of(guest).session.session_key)
    cookie = client.get(first_visit).cookies[settings.SESSION_COOKIE_NAME]
    assert (cookie["max-age"], cookie["httponly"]) == (settings.SESSION_COOKIE_AGE, True)
    client.cookies.load(OTHER_SITES)
    assert client.get("/api/v1/session").json()["player"]["id"] == guest.pk


def test_an_answer_that_anyone_may_be_given_carries_no_key(db):
    client = browser_with(sessionid=client_of(make_guest()).session.session_key)
    assert not client.get("/manifest.webmanifest").cookies


def test_signing_out_ends_an_old_session_too(db):
    client = browser_with(sessionid=client_of(make_account("Ada")).session.session_key)
    submit(client, "/account/logout/")
    assert client.get("/api/v1/session").json()["player"] is None


@pytest.mark.parametrize("keeps_new_cookies", [True, False])
def test_a_program_goes_on_with_its_old_cookies_and_token(db, keeps_new_cookies):
    guest, (secret, token) = make_guest(), old_token()
    old = {"sessionid": client_of(guest).session.session_key, "csrftoken": secret}
    client = browser_with(**old)
    for sent in (token, secret, token):
        client.get("/api/v1/session")
        client = client if keeps_new_cookies else browser_with(**old)
        assert rename(client, sent).json()["id"] == guest.pk
    assert rename(client, old_token()[1]).json()["code"] == "csrf"


def test_a_program_that_quotes_its_old_cookie_goes_on_after_signing_in(db):
    ada, (secret, _) = make_account("Ada"), old_token()
    client = browser_with(csrftoken=secret)
    submit(client, "/account/login/", login="Ada", password=PASSWORD)
    assert rename(client, secret).json()["id"] == ada.pk


def test_a_message_that_was_waiting_is_shown_once(db):
    waiting = CookieStorage(HttpRequest())._encode([Message(INFO, "Left waiting")])
    client = browser_with(messages=waiting)
    assert ["Left waiting" in client.get("/account/").text for _ in range(2)] == [True, False]
