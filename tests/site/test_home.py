import datetime as dt
import re

import pytest
import time_machine
from django.utils.html import strip_tags

from dailies.attempts import start_daily
from dailies.models import Daily
from games import ending
from games.live import play_moves
from games.models import Game
from players.models import Player
from pyramid_site.pages.today import today_for
from tests.support.factories import make_account, make_daily, make_guest, win, win_daily

pytestmark = pytest.mark.django_db

DAY = dt.date(2026, 3, 2)


def at(hour, minute=0, days_later=0):
    day = DAY + dt.timedelta(days=days_later)
    return dt.datetime.combine(day, dt.time(hour, minute), dt.UTC)


def words(html):
    return " ".join(strip_tags(html.replace("><", "> <")).split())


def card(client, variant="classic"):
    html = client.get("/").text
    return words(re.search(rf'<article[^>]*data-daily="{variant}".*?</article>', html, re.S)[0])


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(at(12), tick=False) as traveller:
        yield traveller


@pytest.fixture
def daily():
    return make_daily()


@pytest.fixture
def player(client):
    guest = make_guest()
    client.force_login(guest)
    return guest


def test_a_fresh_site_offers_start_without_dealing_or_making_a_guest(client):
    text = card(client)
    assert "Being dealt" in text
    assert "Start Pyramid" in text
    assert not Daily.objects.exists()
    assert not Player.objects.exists()


def test_only_a_proved_line_is_called_par(client, daily):
    double = make_daily("double")
    assert f"Medium Par {daily.deal.fewest_moves}" in card(client)
    assert f"Best known {double.deal.fewest_moves}" in card(client, "double")
    assert "Par " not in card(client, "double")


def test_tomorrows_deal_is_not_described(client):
    make_daily(day=DAY + dt.timedelta(days=1))
    assert "Being dealt" in card(client)


def test_an_unfinished_attempt_is_resumed(client, daily, player):
    game = start_daily(player, daily)
    play_moves(game, ["d"], [1000])
    assert "Cleared 0 of 28 Moves 1 Pass 1 of 3" in card(client)
    assert "Resume Pyramid" in card(client)
    assert game.get_absolute_url() in client.get("/").text
    assert "Start Double Pyramid" in card(client, "double")


def test_a_clear_shows_its_result_and_rank_even_after_a_faster_retry(client, daily, player):
    win_daily(make_account("Quick"), daily, time_ms=50_000)
    game = win_daily(player, daily, time_ms=65_300)
    win_daily(player, daily, time_ms=40_000)
    text = card(client)
    assert f"Time 1:05.3 Moves {game.move_count} Rank 2 of 2" in text
    assert "Retry Pyramid" in text


def test_the_leaders_are_followed_by_the_viewers_own_row(client, daily, player):
    def rows():
        return re.findall(r'<tr( class="own")?>\s*<td>.*?data-rank="(\d+)"', client.get("/").text)

    win_daily(player, daily, time_ms=90_000)
    assert rows() == [(' class="own"', "1")]
    for number in range(6):
        win_daily(make_account(f"Rival {number}"), daily, time_ms=60_000 + number)
    assert rows() == [*(("", rank) for rank in "12345"), (' class="own"', "7")]
    assert "1-day streak" in client.get("/").text


def test_more_players_cost_no_more_queries(client, daily, player, django_assert_max_num_queries):
    win_daily(player, daily, time_ms=90_000)
    win_daily(make_guest(), daily)
    with django_assert_max_num_queries(20) as with_two:
        client.get("/")
    budget = len(with_two)
    for _ in range(3):
        win_daily(make_guest(), daily)
    with django_assert_max_num_queries(budget):
        client.get("/")


def test_giving_up_offers_a_retry_whose_clear_is_labelled(client, daily, player):
    ending.resign(start_daily(player, daily).pk)
    assert "Not cleared yet" in card(client)
    win_daily(player, daily)
    assert "Rank Retry" in card(client)


def test_a_held_clear_says_so(client, daily, player, settings):
    settings.PYRAMID_MIN_MS_PER_MOVE = 150
    win_daily(player, daily, time_ms=500)
    assert "held until an admin" in card(client)


def test_late_starters_are_told_of_the_close(client, daily, clock):
    assert "nearly over" not in client.get("/").text
    clock.move_to(at(23, 10))
    assert "Start by 00:00 UTC and finish by 01:00 UTC" in words(client.get("/").text)


def test_yesterdays_attempt_is_offered_until_the_close(client, daily, player, clock):
    url = start_daily(player, daily).get_absolute_url()
    clock.move_to(at(0, 30, days_later=1))
    assert url in client.get("/").text
    assert "Start Pyramid" in card(client)
    clock.move_to(at(1, days_later=1))
    assert url not in client.get("/").text


def test_an_open_page_goes_stale_when_it_has_news(daily, player, clock):
    assert today_for(player).stale_at == at(12) + dt.timedelta(seconds=4)
    for variant in ("double", "classic"):
        make_daily(variant, DAY + dt.timedelta(days=1))
    make_daily("double")
    start_daily(player, daily)
    for expected in at(23), at(0, days_later=1), at(1, days_later=1), at(23, days_later=1):
        assert today_for(player).stale_at == expected
        clock.move_to(expected)


def test_the_page_gives_away_nothing_of_a_live_deal(client, daily, player):
    daily.deal.seed = "a-secret-seed"
    daily.deal.save()
    win(start_daily(player, daily))
    html = client.get("/").text
    assert Game.objects.get().status == "won"
    for secret in daily.deal.seed, daily.deal.line[:20], daily.deal.cards[-11:]:
        assert secret not in html
