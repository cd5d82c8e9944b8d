import pytest
from django.test import Client

from players.accounts import forms
from players.models import Player
from tests.players.accounts import client_of, sign_in, sign_up, who
from tests.support.factories import PASSWORD, make_account, make_daily, make_guest, win_daily

pytestmark = pytest.mark.django_db

PAGES = "/ login/ signup/ logout/ email/ password/change/ password/reset/ data/ delete/".split()
NEW_PASSWORD = "nine rows of cards"


@pytest.mark.parametrize("sends_mail", [False, True])
def test_every_page_answers_visitors_guests_and_accounts(settings, sends_mail):
    settings.PYRAMID_SENDS_MAIL = sends_mail
    for client in (Client(), client_of(make_guest()), client_of(make_account("<i>Ada"))):
        for page in PAGES:
            answer = client.get(f"/account/{page.lstrip('/')}", follow=page != "logout/")
            assert answer.status_code in (200, 302), page
            assert "<i>Ada" not in answer.text or page == "data/"
    assert Player.objects.count() == 2


def test_a_visitor_signs_up_out_and_in(client):
    sign_up(client, "Влада")
    assert (who(client).name, who(client).is_guest) == ("Влада", False)
    client.post("/account/logout/")
    assert who(client) is None
    sign_in(client, " вЛАДА ")
    assert who(client).name == "Влада"


def test_a_guest_who_signs_up_stays_the_same_player_under_a_new_key(settings):
    guest = make_guest()
    game = win_daily(guest, make_daily())
    client = client_of(guest)
    old = Client()
    old.cookies[settings.SESSION_COOKIE_NAME] = client.session.session_key
    assert f'value="{guest.name}"' in client.get("/account/signup/").text

    sign_up(client, guest.name)

    player = who(client)
    assert (player.pk, player.is_guest) == (guest.pk, False)
    assert list(player.games.all()) == [game]
    assert who(old) is None


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": "BiII"}, "looks just like it"),
        ({"name": "A\u202eda"}, "direction"),
        ({"name": "x" * 31}, "up to 30"),
        ({"name": "Ada", "password": "short"}, "too short"),
        ({"name": "Ada", "password": "password1"}, "too common"),
        ({"name": "Ada", "password2": "something else"}, "same password"),
    ],
)
def test_a_refused_sign_up_says_why_and_leaves_the_guest_as_they_were(fields, reason):
    make_account("Bill")
    guest = make_guest()
    client = client_of(guest)
    assert reason in sign_up(client, **fields).text
    assert (who(client).name, who(client).is_guest) == (guest.name, True)


def test_the_loser_of_a_race_to_sign_up_for_a_name_is_told(monkeypatch):
    make_account("Bill")
    client = client_of(make_guest())
    monkeypatch.setattr(forms, "checked_name", lambda text, player: text)
    assert "looks just like it" in sign_up(client, "BiII").text
    assert who(client).is_guest


def test_an_account_is_not_overwritten_by_signing_up_again():
    client = client_of(make_account("Ada"))
    assert sign_up(client, "Ben", NEW_PASSWORD).url == "/account/"
    assert who(client).name == "Ada"
    assert who(client).check_password(PASSWORD)


def test_a_wrong_password_leaves_the_guest_signed_in():
    make_account("Ada")
    guest = make_guest()
    client = client_of(guest)
    assert "do not match" in sign_in(client, "Ada", "wrong").text
    assert who(client) == guest


def test_nobody_signs_in_as_a_guest(client):
    guest = make_guest()
    for password in ("", guest.password):
        sign_in(client, guest.name, password)
        assert who(client) is None


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/races/", "/races/"), ("//example.com/", "/"), ("//[", "/"), ("races", "/")],
)
def test_next_leads_only_within_the_site(wanted, reached):
    assert sign_up(Client(), "Ada", next=wanted).url == reached
    assert sign_in(Client(), "Ada", query_params={"next": wanted}).url == reached


def test_a_guest_is_warned_before_signing_out():
    client = client_of(make_guest())
    assert "cannot sign back in" in client.get("/account/logout/").text
    assert 'action="/account/logout/"' not in client.get("/account/").text
    assert who(client) is not None


def change_password(client, old=PASSWORD):
    fields = {"oldpassword": old, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    return client.post("/account/password/change/", fields)


def test_changing_the_password_needs_the_old_one_and_signs_other_browsers_out():
    ada = make_account("Ada")
    here, there = client_of(ada), client_of(ada)
    assert "not your password" in change_password(here, old="wrong").text
    assert who(there) == ada
    assert change_password(here).url == "/account/"
    assert who(here).check_password(NEW_PASSWORD)
    assert who(there) is None


def test_guessing_the_password_from_inside_a_session_is_limited():
    client = client_of(make_account("Ada"))
    statuses = [change_password(client, old="wrong").status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]
    assert client.post("/account/delete/", {"password": PASSWORD}).status_code == 429


def test_guesses_at_a_name_are_limited_without_locking_its_owner_out(client):
    ada = make_account("Ada")
    statuses = [
        sign_in(client, name, "wrong", headers={"X-Forwarded-For": f"192.0.2.{n}"}).status_code
        for n, name in enumerate(["Ada", "ADA"] * 5 + ["ada"])
    ]
    assert statuses == [200] * 10 + [429]
    assert "Too many attempts" in sign_in(client, "Ada").text
    assert client.post("/admin/login/", {"username": "Ada", "password": "x"}).status_code == 429
    sign_in(client, "Ada", REMOTE_ADDR="192.0.2.200")
    assert who(client) == ada


def test_a_classroom_behind_one_address_signs_up_and_in_with_mistakes():
    for seat in range(35):
        name = f"Pupil {seat}"
        assert sign_up(Client(), name).status_code == 302
        assert sign_in(Client(), name, "wrong").status_code == 200
        assert sign_in(Client(), name).status_code == 302


def test_the_limits_can_be_turned_off(client, settings):
    settings.PYRAMID_RATE_LIMITS = False
    assert {sign_in(client, "Ada", "wrong").status_code for _ in range(12)} == {200}
