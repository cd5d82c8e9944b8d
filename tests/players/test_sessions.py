from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from players import following, tidying
from players.models import Player
from practice.new_games import start_practice
from tests.players.accounts import client_of, who
from tests.races.racing import make_room
from tests.support.factories import make_account, make_deal, make_guest

pytestmark = pytest.mark.django_db

COOKIE = settings.SESSION_COOKIE_NAME
LIFE = timedelta(seconds=settings.SESSION_COOKIE_AGE)


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(timezone.now())
    return time_machine


def test_a_guest_who_keeps_coming_keeps_their_cookie(clock):
    guest = make_guest()
    regular, absent = client_of(guest), client_of(make_guest())
    for _ in range(3):
        clock.shift(LIFE / 2)
        cookie = regular.get("/api/v1/session").cookies[COOKIE]
        assert cookie["max-age"] == LIFE.total_seconds()
    assert who(regular) == guest
    assert who(absent) is None


@pytest.mark.parametrize("name", [COOKIE, "sessionid"], ids=["own", "old"])
def test_a_cookie_that_spells_a_nul_is_no_session(client, name):
    cookie = {"Cookie": f'{name}="abcdefgh\\000"'}
    assert client.get("/api/v1/session", headers=cookie).json()["player"] is None


def test_a_session_is_written_at_most_once_a_day_and_visitors_get_none(client, clock):
    guests = client_of(make_guest())
    clock.shift(timedelta(hours=25))
    renewed = [COOKIE in guests.get("/account/").cookies for _ in range(2)]
    assert renewed == [True, False]
    assert COOKIE not in client.get("/account/").cookies


def test_only_guests_who_never_played_and_stay_away_are_cleared(clock, monkeypatch):
    monkeypatch.setattr(tidying, "_BATCH", 1)
    idle, follower, gamer, racer, regular = (make_guest() for _ in range(5))
    ada, bot = make_account("Ada"), make_account("Bot", is_guest=True, is_bot=True)
    client_of(idle)
    following.follow(follower, ada)
    start_practice(gamer, make_deal())
    make_room(racer)
    visits = client_of(regular)

    clock.shift(tidying.IDLE_GUEST_LIFE - timedelta(days=1))
    visits.get("/account/")
    newcomer = make_guest()
    tidying.tidy_players()
    assert Player.objects.count() == 8

    clock.shift(timedelta(days=2))
    tidying.tidy_players()
    assert set(Player.objects.all()) == {gamer, racer, regular, ada, bot, newcomer}


def test_expired_sessions_are_cleared(clock):
    client_of(make_account("Ada"))
    clock.shift(LIFE + timedelta(days=1))
    fresh = client_of(make_account("Ben"))
    tidying.tidy_players()
    assert [session.pk for session in Session.objects.all()] == [fresh.session.session_key]
