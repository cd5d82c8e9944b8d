"""Who may open the game, deal and replay pages, and what those pages give away."""

from datetime import timedelta

import pytest
from django.urls import resolve
from django.utils import timezone

from games import ending
from games.deals import dealing
from games.live import play_moves
from games.models import Deal, Game
from players.models import Player
from practice.new_games import start_practice
from pyramid_engine.layout import Layout
from pyramid_engine.variants import CLASSIC
from tests.support.factories import make_daily, make_deal, make_guest, win, win_daily

pytestmark = pytest.mark.django_db


def test_looking_at_a_deal_link_stores_nothing(client):
    response = client.get("/deal/double/any-seed_1/")
    assert b"Double Pyramid, deal any-seed_1" in response.content
    assert not any(model.objects.exists() for model in (Deal, Game, Player))


@pytest.mark.parametrize(
    "address",
    [
        "/deal/klondike/1/",
        "/deal/classic/no%20spaces/",
        f"/deal/classic/{'9' * 65}/",
        "/games/nothing/",
        "/games/nothing/facts/",
        "/games/nothing/replay/",
    ],
)
def test_what_does_not_exist_is_not_found(client, address):
    assert client.get(address).status_code == 404


def test_a_live_daily_shows_its_player_no_seed_cards_line_or_replay(client):
    daily, player = make_daily(), make_guest()
    Deal.objects.update(seed="a-secret-seed")
    game = win_daily(player, daily)
    client.force_login(player)
    for route in "", "facts/":
        page = client.get(f"/games/{game.id}/{route}").content.decode()
        assert f"Par {daily.deal.fewest_moves}" in page
        for secret in "a-secret-seed", daily.deal.cards[-11:], daily.deal.line:
            assert secret not in page
    assert client.get(f"/games/{game.id}/replay/").status_code == 403


@pytest.mark.parametrize(("mode", "home"), [("race", "/races/game"), ("ghost", "/ghost/attempt")])
def test_a_game_against_others_is_resumed_beside_them(client, mode, home):
    game = start_practice(make_guest(), make_deal())
    Game.objects.update(mode=mode)
    client.force_login(game.player)
    assert client.get(f"/games/{game.id}/").url == f"{home}/{game.id}/"
    assert resolve(f"{home}/{game.id}/")


def test_a_stranger_is_sent_to_what_they_may_see(client):
    deal, owner = make_deal(), make_guest()
    game = start_practice(owner, deal)
    assert client.get(f"/games/{game.id}/").url == f"/deal/classic/{deal.seed}/"
    assert client.get(f"/games/{game.id}/replay/").status_code == 403
    assert client.get(f"/games/{game.id}/facts/").status_code == 403
    win(game)
    assert client.get(f"/games/{game.id}/").url == f"/games/{game.id}/replay/"
    assert client.get(f"/games/{win_daily(owner, make_daily()).id}/").status_code == 403


def test_a_link_resumes_no_game_that_has_only_an_old_clock():
    player, deal = make_guest(), make_deal()
    untouched = start_practice(player, deal)
    assert start_practice(player, deal, resume=True) == untouched
    Game.objects.update(created_at=timezone.now() - timedelta(hours=3))
    played = play_moves(start_practice(player, deal, resume=True), ["d"], [0])
    assert played != untouched
    Game.objects.update(created_at=timezone.now() - timedelta(hours=3))
    assert start_practice(player, deal, resume=True) == played


def test_a_pasted_deck_is_shared_as_its_replay(client):
    game = start_practice(make_guest(), dealing.pasted_deal(Layout.from_seed(CLASSIC, "pasted")))
    ending.resign(play_moves(game, ["d"], [0]).id)
    replay = f"/games/{game.id}/replay/"
    client.force_login(game.player)
    assert f'{replay}" data-share-text' in client.get(f"/games/{game.id}/summary/").text
    client.logout()
    assert client.get(replay).status_code == 200
