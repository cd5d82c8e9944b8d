"""What a banned player meets. test_admin.py has the admin's side."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.utils import timezone

from players import tidying
from players.banning import set_banned
from players.models import Player
from tests.ghosts.haunting import make_challenge
from tests.players.accounts import client_of, post_json, sign_in, sign_up, who
from tests.support.factories import make_account, make_daily, make_guest, win_daily

pytestmark = pytest.mark.django_db


def banned_client(player):
    client = client_of(player)
    set_banned(player, banned=True)
    return client


@pytest.mark.parametrize("is_guest", [True, False])
def test_they_are_told_wherever_they_turn_and_lifting_it_restores_all(is_guest):
    player, ben = make_guest() if is_guest else make_account("Ada"), make_account("Ben")
    game, challenge = win_daily(player, make_daily()), make_challenge(ben)
    client = banned_client(player)

    session = client.get("/api/v1/session").json()
    assert (session["player"], session["banned"]) == (None, True)
    for page in ("/", "/practice/", "/account/", game.get_absolute_url() + "review/"):
        assert "An admin has banned" in client.get(page, follow=True).text
    for refused in (
        post_json(client, "games", mode="daily", variant="classic"),
        post_json(client, "games", mode="practice", variant="classic", seed="1"),
        post_json(client, "races", variant="classic"),
        post_json(client, "session/name", name="Innocent"),
        post_json(client, f"players/{ben.pk}/follow"),
        client.get(f"/api/v1/games/{game.pk}/record"),
    ):
        assert (refused.status_code, refused.json()["code"]) == (403, "banned")
    for refused in (
        client.post("/account/", {"name": "Innocent"}),
        client.post(f"{challenge.get_absolute_url()}start/"),
        sign_up(client, "Innocent"),
    ):
        assert (refused.status_code, "An admin has banned" in refused.text) == (403, True)
    assert Player.objects.count() == 2

    set_banned(player, banned=False)
    assert client.get("/api/v1/leaderboards/daily/classic/today").json()["me"]["rank"] == 1
    assert "banned" not in client.get("/").text


def test_a_guest_who_keeps_looking_in_outlasts_a_long_ban(time_machine):
    guest = make_guest()
    client = banned_client(guest)
    for _ in range(3):
        time_machine.move_to(timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE / 2))
        client.get("/account/")
        tidying.tidy_players()
    set_banned(guest, banned=False)
    assert who(client) == guest


def test_a_guests_key_goes_only_by_choice_and_their_games_join_no_account():
    guest, ada = make_guest(), make_account("Ada")
    win_daily(guest, make_daily())
    client = banned_client(guest)
    choice = sign_in(client, "Ada").url
    assert "cannot join an account" in client.get(choice).text
    client.post(choice, {"guest": "bring"})
    assert client.get("/api/v1/session").json()["banned"]
    client.post(choice, {"guest": "leave"})
    assert (who(client), ada.games.count()) == (ada, 0)


def test_they_can_hand_the_browser_on_after_a_warning():
    client = banned_client(make_guest())
    assert "will bring nothing back" in client.get("/account/logout/").text
    client.post("/account/logout/")
    assert post_json(client, "session/name", name="Sister").status_code == 200


def test_a_session_that_had_ended_anyway_is_told_nothing():
    ada = make_account("Ada")
    client = banned_client(ada)
    Player.objects.filter(pk=ada.pk).update(password="another")
    assert not client.get("/api/v1/session").json()["banned"]
