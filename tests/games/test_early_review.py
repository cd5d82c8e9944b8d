from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from dailies.attempts import start_daily
from games import ending, visibility
from games.models import Game
from games.reviews import early
from games.reviews.models import Review
from players.merging import merge_guest
from profiles.accuracy import accuracy_by_day
from tests.support.factories import make_account, make_daily, make_guest, win, win_daily


@pytest.fixture
def daily(db):
    return make_daily()


@pytest.fixture
def first(client, daily):
    game = win_daily(make_guest(), daily)
    client.force_login(game.player)
    return game


def review(game, part=""):
    return f"/games/{game.pk}/review/{part}"


def standing(game):
    return Game.objects.get(pk=game.pk).standing


def test_the_warning_comes_first_and_reading_it_costs_nothing(client, daily, first):
    page = client.get(review(first))
    assert "Open your review?" in page.text
    assert 'id="record"' not in page.text
    assert client.post(review(first, "findings/")).status_code == 403
    assert client.get(review(first, "expert/")).status_code == 403
    assert standing(win_daily(first.player, daily)) == "retry"


def test_once_it_is_opened_every_attempt_that_ends_later_is_assisted(client, daily, first):
    ended, under_way = win_daily(first.player, daily), start_daily(first.player, daily)
    assert 'id="record"' in client.post(review(first, "early/"), follow=True).text
    assert client.post(review(first, "findings/")).status_code == 200
    win(under_way)
    later, other = win_daily(first.player, daily), win_daily(make_guest(), daily)
    standings = [standing(game) for game in (first, ended, under_way, later, other)]
    assert standings == ["ranked", "retry", "assisted", "assisted", "ranked"]


def test_it_opens_no_other_way_to_the_cards(client, first):
    client.post(review(first, "early/"))
    assert client.post(review(first, "play-on/"), {"step": 0}).status_code == 403
    assert client.get(f"/api/v1/games/{first.pk}/record").status_code == 403
    assert client.get(f"/games/{first.pk}/replay/").status_code == 403


def test_it_waits_for_the_end_of_the_first_attempt_and_for_its_own_player(client, daily, first):
    playing = start_daily(make_guest(), daily)
    client.force_login(playing.player)
    for game in (playing, first):
        assert client.post(review(game, "early/"), follow=True).status_code == 403
        assert not early.is_accepted(game)


def test_a_guests_review_counts_against_the_account_that_they_sign_in_to(daily):
    account = make_account("Ada")
    begun_first = start_daily(account, daily)
    scouted = ending.resign(start_daily(make_guest(), daily).pk)
    early.accept(scouted)
    merge_guest(scouted.player, account)
    assert standing(win(begun_first)) == "assisted"


def test_a_profile_charts_accuracy_but_shows_others_none_of_a_live_deal(client, daily, first):
    earlier = timezone.now() - timedelta(days=3)
    with time_machine.travel(earlier):
        past = make_daily(day=earlier.date(), index=1)
        old, retry = win_daily(first.player, past), win_daily(first.player, past)
    for game, accuracy in ((old, 60), (retry, 100), (first, 80)):
        Review.objects.create(game=game, state="done", accuracy=accuracy)

    def seen_by(viewer):
        games = visibility.games_seen_by(viewer).filter(player=first.player)
        line = accuracy_by_day(games, is_own=viewer == first.player)["classic"]
        return [accuracy for _, accuracy in line]

    assert (seen_by(first.player), seen_by(None)) == ([60, 80], [60])
    assert "Accuracy, in percent" in client.get(first.player.get_absolute_url()).text
