import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from dailies.attempts import start_daily
from games import ending
from games.live import LiveGame
from games.models import Deal, Game
from practice.new_games import start_practice
from profiles import head_to_head
from tests.players.accounts import client_of
from tests.races.racing import finish, make_finished, make_running
from tests.support.factories import make_account, make_daily, make_deal, make_guest, win, win_daily

NOON = datetime(2027, 3, 30, 12, tzinfo=UTC)


@pytest.fixture
def ada(db, time_machine):
    time_machine.move_to(NOON)
    return make_account("Ada")


@pytest.fixture
def ben(ada):
    return make_account("Ben")


@pytest.fixture
def next_daily(time_machine):
    def turn(days=1):
        time_machine.shift(timedelta(days=days))
        return make_daily()

    return turn


def test_an_empty_profile_invites_only_its_own_player_to_play(ada, client):
    assert "No games yet" in client.get(ada.get_absolute_url()).text
    assert "begin a streak" not in client.get(ada.get_absolute_url()).text
    assert "begin a streak" in client_of(ada).get(ada.get_absolute_url()).text


def test_streaks_calendar_and_charts_follow_the_dailies(ada, client, next_daily):
    win_daily(ada, make_daily(), time_ms=90_000)
    win_daily(ada, next_daily(), time_ms=80_000, wasted_moves=3)
    ending.resign(start_daily(ada, next_daily()).pk)
    win_daily(ada, next_daily(), time_ms=70_000, wasted_moves=7)

    april = client.get(ada.get_absolute_url())
    assert april.context["streak"][:2] == (1, 2)
    assert re.findall(r'aria-label="(\d+ \w+, \w+)"', april.text) == [
        "1 April, tried",
        "2 April, cleared",
    ]
    assert "?month=2027-03#calendar" in april.text
    assert "2027-05" not in april.text
    assert "from 1:30 at 30 Mar to 1:10 at 2 Apr" in april.text
    assert "from 0 at 30 Mar to 7 at 2 Apr" in april.text
    assert "<dd>75%</dd>" in april.text

    march = client.get(ada.get_absolute_url(), {"month": "2027-03"})
    assert "31 March, cleared" in march.text
    assert "2027-02" not in march.text


def test_bests_come_from_ranked_dailies_and_wins_are_unassisted(ada, client, next_daily):
    daily = make_daily()
    ranked = win_daily(ada, daily, time_ms=90_000, wasted_moves=2)
    win_daily(ada, daily, time_ms=20_000)
    assert win_daily(ada, next_daily(), time_ms=500).standing == "held"
    hinted = win(start_practice(ada, make_deal()), time_ms=10_000)
    Game.objects.filter(pk=hinted.pk).update(assisted=True)
    start_practice(ada, make_deal(index=1))
    ending.resign(start_practice(ada, make_deal("double")).pk)

    classic, double = client.get(ada.get_absolute_url()).context["figures"]
    assert (classic.won, classic.finished) == (3, 4)
    assert (classic.best_time_ms, classic.fewest_moves) == (90_000, ranked.move_count)
    assert (double.won, double.finished, double.best_time_ms) == (0, 1, None)


def test_head_to_head_counts_shared_races_and_dailies(ada, ben, client, next_daily):
    cai = make_account("Cai")
    make_finished({cai: 30_000, ada: 40_000, ben: 50_000})
    make_finished({ada: 40_000, ben: None})
    make_finished({ada: 40_000, ben: 40_000})
    make_finished({ben: 40_000, cai: 50_000})
    finish(make_running(ben, ada), {ben: 30_000})
    for adas, bens in [(60_000, 50_000), (None, 50_000)]:
        daily = next_daily()
        win_daily(ben, daily, time_ms=bens)
        if adas:
            win_daily(ada, daily, time_ms=adas)
            win_daily(ada, daily, time_ms=20_000)

    assert head_to_head.in_races(ben, ada) == (0, 1, 2)
    page = client_of(ada).get(ben.get_absolute_url())
    assert page.context["scores"] == [("Races", (2, 1, 0)), ("Dailies", (0, 0, 1))]
    assert "Head to head" in page.text
    for viewer in (client, client_of(ben)):
        assert "Head to head" not in viewer.get(ben.get_absolute_url()).text


def test_nothing_of_a_live_deal_is_shown_until_it_closes(ada, ben, client, time_machine):
    daily = make_daily()
    cleared = win_daily(ada, daily)
    race = finish(make_running(ada, ben), {ada: 50_000})
    Deal.objects.update(seed="secret-seed")
    practice = win(start_practice(ada, make_deal()))

    for viewer in (client, client_of(ada), client_of(ben)):
        page = viewer.get(ada.get_absolute_url()).text
        assert re.findall(r"/games/(\w+)/", page) == [practice.id]
        assert "secret-seed" not in page
    assert race.code not in client.get(ada.get_absolute_url()).text
    assert race.code in client_of(ada).get(ada.get_absolute_url()).text

    time_machine.move_to(daily.closes_at)
    replay = f"/games/{cleared.id}/replay/"
    assert replay in client.get(ada.get_absolute_url()).text
    assert client.get(replay).status_code == 200


def test_an_unfinished_game_is_offered_to_its_player_alone(ada, ben):
    game = LiveGame.load(start_practice(ada, make_deal()).pk).game
    assert game.get_absolute_url() in client_of(ada).get(ada.get_absolute_url()).text
    assert game.id not in client_of(ben).get(ada.get_absolute_url()).text


def test_the_number_of_queries_does_not_grow_with_the_history(ada, ben, next_daily):
    def play_days(count):
        for _ in range(count):
            daily = next_daily()
            win_daily(ada, daily)
            win_daily(ben, daily)
            make_finished({ada: 40_000, ben: 50_000}, public=True)
        client = client_of(ben)
        with CaptureQueriesContext(connection) as queries:
            page = client.get(ada.get_absolute_url())
        assert "Rating, race by race" in page.text
        return len(queries), page

    (few, _), (many, page) = play_days(1), play_days(6)
    assert few == many
    assert "?page=2#games" in page.text
    assert len(client_of(ben).get(ada.get_absolute_url(), {"page": 2}).context["games"]) == 4


def test_a_name_stays_text_in_the_page_and_its_preview(db, client):
    player = make_account('"><i>&Ada')
    page = client.get(player.get_absolute_url()).text
    assert "<i>" not in page
    assert 'og:title" content="&quot;&gt;&lt;i&gt;&amp;Ada"' in page


def test_bad_addresses_are_refused(ada, client):
    for player_id in (0, ada.pk + 1, 10**30, "9" * 5000, "Ada"):
        assert client.get(f"/players/{player_id}/").status_code == 404
    for query, status in [
        ({"month": "2027-04"}, 404),
        ({"month": "2027-13"}, 400),
        ({"month": "all"}, 400),
        ({"month": "0000-01"}, 400),
        ({"page": "2"}, 404),
        ({"page": "x"}, 404),
        ({"page": "9" * 5000}, 404),
    ]:
        assert client.get(ada.get_absolute_url(), query).status_code == status
    assert client.post(make_guest().get_absolute_url()).status_code == 405
