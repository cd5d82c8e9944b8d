"""A guest signs in to an account that would lose a ranked result by it."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from dailies.attempts import start_daily
from games import ending
from games.live import LiveGame
from games.models import Game
from ghosts.challenges import challenge_from
from players.accounts.handover import PATIENCE_S
from players.banning import set_banned
from players.models import Player
from tests.ghosts import haunting
from tests.players.accounts import client_of, sign_in, who
from tests.support.factories import PASSWORD, make_account, make_daily, make_guest, win_daily

CHOICE = "/account/login/choose/"


@pytest.fixture
def ada(db):
    return make_account("Ada", email="ada@example.com", is_staff=True)


@pytest.fixture
def guest(db):
    return make_guest()


@pytest.fixture
def laptop(guest):
    return client_of(guest)


@pytest.fixture
def clear(ada, guest):
    """The account's, of a daily that the guest had only opened."""
    return outrun(guest, ada, make_daily())


def opened(game):
    return LiveGame.load(game.pk).game


def outrun(guest, account, daily, time_ms=30_000):
    opened(start_daily(guest, daily))
    return win_daily(account, daily, time_ms=time_ms)


def verdict(game):
    return Game.objects.get(pk=game.pk).verdict.code


def names_on_board():
    rows = Client().get("/api/v1/leaderboards/daily/classic/today").json()["rows"]
    return [row["name"] for row in rows]


def at_stake(client):
    return re.findall("<li><b>(.*?)</b></li>", client.get(CHOICE).text)


@pytest.fixture(params=["form", "reset", "admin"])
def way_in(request, db, settings, mailoutbox):
    """Sign in as Ada. Gives the answer, and where the sign-in was to lead."""

    def by_form(client):
        fields = {"login": "Ada", "password": PASSWORD, "next": "/races/"}
        return client.post("/account/login/", fields), "/races/"

    def by_reset(client):
        settings.PYRAMID_SENDS_MAIL = True
        client.post("/account/password/reset/", {"email": "ada@example.com"})
        form = client.get(re.search(r"http\S+", mailoutbox[0].body)[0]).url
        return client.post(form, dict.fromkeys(["password1", "password2"], "nine rows now")), "/"

    def by_admin(client):
        fields = {"username": "Ada", "password": PASSWORD, "next": "/admin/"}
        return client.post("/admin/login/", fields), "/admin/"

    return {"form": by_form, "reset": by_reset, "admin": by_admin}[request.param]


@pytest.mark.parametrize(
    ("choice", "outcome", "board", "games"),
    [("leave", "ranked", ["Ada"], 1), ("bring", "retry", [], 2)],
)
def test_every_way_in_asks_first(way_in, laptop, ada, guest, clear, choice, outcome, board, games):
    answer, destination = way_in(laptop)
    assert (answer.url, who(laptop), names_on_board()) == (CHOICE, guest, ["Ada"])
    [shown] = at_stake(laptop)
    assert shown.startswith(f"Daily · {clear.contest.title} · 0:30.0")

    assert laptop.post(CHOICE, {"guest": choice}).url == destination
    assert (who(laptop), verdict(clear), names_on_board()) == (ada, outcome, board)
    assert ada.games.count() == games


def test_with_nothing_at_stake_nobody_is_asked(way_in, laptop, ada, guest):
    classic, double = make_daily(), make_daily("double")
    win_daily(ada, classic)
    win_daily(guest, classic)
    opened(start_daily(guest, double))
    ending.resign(opened(start_daily(ada, double)).pk)
    win_daily(ada, double)
    answer, destination = way_in(laptop)
    assert (answer.url, who(laptop), ada.games.count()) == (destination, ada, 5)


def test_a_held_clear_is_at_stake_too(laptop, ada, guest):
    assert verdict(outrun(guest, ada, make_daily(), time_ms=100)) == "held"
    assert sign_in(laptop, "Ada").url == CHOICE


def test_a_place_by_cards_on_a_ghosts_board_is_at_stake(laptop, ada, guest):
    challenge = haunting.make_challenge(make_account("Ben"))
    opened(haunting.attempt(guest, challenge))
    haunting.give_up(haunting.attempt(ada, challenge), after_moves=3)
    sign_in(laptop, "Ada")
    assert [line.split(" · ")[0] for line in at_stake(laptop)] == ["Ghost"]


def test_a_result_on_cards_that_the_guest_met_elsewhere_is_at_stake(laptop, ada, guest):
    challenge = challenge_from(guest, haunting.play(haunting.practice(guest)))
    attempt = haunting.play(haunting.attempt(ada, challenge), time_ms=30_000)
    assert sign_in(laptop, "Ada").url == CHOICE
    assert verdict(attempt) == "ranked"
    laptop.post(CHOICE, {"guest": "bring"})
    assert verdict(attempt) == "knew_deal"


def test_a_result_won_while_choosing_is_asked_about_too(laptop, ada, guest, clear):
    laptop.post("/account/login/", {"login": "Ada", "password": PASSWORD, "next": "/races/"})
    outrun(guest, ada, make_daily("double"))
    assert laptop.post(CHOICE, {"guest": "bring", "next": "/races/"}).url == CHOICE
    assert (len(at_stake(laptop)), verdict(clear)) == (2, "ranked")
    assert laptop.post(CHOICE, {"guest": "bring"}).url == "/races/"


@pytest.mark.parametrize("meanwhile", ["cancel", "wait", "new password", "ban"])
def test_a_waiting_sign_in_does_not_last(laptop, ada, guest, clear, time_machine, meanwhile):
    sign_in(laptop, "Ada")
    match meanwhile:
        case "cancel":
            laptop.post(CHOICE, {"guest": "stay"})
        case "wait":
            time_machine.move_to(timezone.now() + timedelta(seconds=PATIENCE_S + 1))
        case "new password":
            Player.objects.filter(pk=ada.pk).update(password="another")
        case "ban":
            set_banned(ada, banned=True)
    assert "sign in again" in laptop.post(CHOICE, {"guest": "leave"}, follow=True).text
    assert who(laptop) == guest


def test_a_wrong_password_is_shown_nothing(laptop, guest, clear):
    assert sign_in(laptop, "Ada", "wrong").status_code == 200
    assert laptop.post(CHOICE, {"guest": "leave"}).url == "/account/login/"
    assert who(laptop) == guest


def test_the_choice_leads_to_no_other_site(laptop, clear):
    fields = {"login": "Ada", "password": PASSWORD, "next": "//example.com/"}
    laptop.post("/account/login/", fields)
    assert laptop.post(CHOICE, {"guest": "leave"}).url == "/"
