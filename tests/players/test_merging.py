"""A guest signs in to an account."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from dailies.attempts import start_daily
from games import ending
from games.live import LiveGame
from games.models import Game
from leaderboards.player_data import BoardRows
from leaderboards.storage.streaks import streak_of
from players import following
from players.merging import merge_guest
from players.models import Player
from practice.new_games import start_practice
from tests.players.accounts import client_of, sign_in, who
from tests.races.racing import make_finished
from tests.support.factories import (
    PASSWORD,
    make_account,
    make_daily,
    make_deal,
    make_guest,
    win,
    win_daily,
)


@pytest.fixture
def ada(db):
    return make_account("Ada")


@pytest.fixture
def guest(db):
    return make_guest()


def standings(*games):
    return [Game.objects.get(pk=game.pk).standing for game in games]


def board(client):
    rows = client.get("/api/v1/leaderboards/daily/classic/today").json()["rows"]
    return [(row["name"], row["time_ms"]) for row in rows]


def opened(player, daily):
    return LiveGame.load(start_daily(player, daily).pk).game


def test_signing_in_brings_games_races_and_follows(ada, guest):
    ben, cai = make_account("Ben"), make_account("Cai")
    daily_game = win_daily(guest, make_daily(), time_ms=50_000)
    practice = start_practice(guest, make_deal())
    race = make_finished({guest: 40_000, ben: 60_000})
    for player, other in [(guest, ben), (guest, cai), (ada, cai), (guest, ada), (ada, guest)]:
        following.follow(player, other)
    for follower, other in [(ben, guest), (cai, guest), (cai, ada)]:
        following.follow(follower, other)
    client = client_of(guest)

    sign_in(client, "Ada")

    assert who(client) == ada
    assert "now in your account" in client.get("/account/").text
    assert not Player.objects.filter(pk=guest.pk).exists()
    assert set(ada.games.all()) == {daily_game, practice, race.racers.get(player=ada).game}
    assert race.racers.get(player=ada).place == 1
    assert board(client) == [("Ada", 50_000)]
    assert set(following.followed_by(ada)) == {ben, cai}
    assert {follow.follower for follow in ada.followers.all()} == {ben, cai}


@pytest.mark.parametrize("guest_began_first", [True, False])
def test_the_attempt_begun_first_is_ranked_even_if_slower(ada, guest, client, guest_began_first):
    daily = make_daily()
    early, late = (guest, ada) if guest_began_first else (ada, guest)
    slow, fast = win_daily(early, daily, time_ms=90_000), win_daily(late, daily, time_ms=30_000)
    merge_guest(guest, ada)
    assert standings(slow, fast) == ["ranked", "retry"]
    assert board(client) == [("Ada", 90_000)]


def test_an_unfinished_first_attempt_stays_first_and_can_still_be_won(ada, guest, client):
    daily = make_daily()
    unfinished = opened(guest, daily)
    clear = win_daily(ada, daily, time_ms=30_000)
    merge_guest(guest, ada)
    assert standings(unfinished, clear) == ["ranked", "retry"]
    assert board(client) == []
    assert start_daily(ada, daily) == unfinished
    win(unfinished, time_ms=80_000)
    assert board(client) == [("Ada", 80_000)]


def test_an_assisted_first_attempt_stays_first(ada, guest, client):
    daily = make_daily()
    hinted = opened(guest, daily)
    Game.objects.filter(pk=hinted.pk).update(assisted=True)
    clear = win_daily(ada, daily)
    merge_guest(guest, ada)
    assert standings(hinted, clear) == ["assisted", "retry"]
    assert board(client) == []


def test_a_later_attempt_stays_assisted_but_is_held_no_longer(ada, guest):
    classic, double = make_daily(), make_daily("double")
    for daily in (classic, double):
        ending.resign(opened(ada, daily).pk)
    hinted = opened(guest, classic)
    Game.objects.filter(pk=hinted.pk).update(assisted=True)
    held = win_daily(guest, double, time_ms=100)
    assert standings(held) == ["held"]
    merge_guest(guest, ada)
    assert standings(hinted, held) == ["assisted", "retry"]
    assert not ada.games.filter(pk__in=[hinted.pk, held.pk], first_attempt=True).exists()


def test_an_attempt_kept_unopened_does_not_outrank_one_that_saw_the_cards(ada, guest):
    daily = make_daily()
    unopened = start_daily(ada, daily)
    scouted = ending.resign(opened(guest, daily).pk)
    merge_guest(guest, ada)
    assert standings(scouted, unopened) == ["ranked", "retry"]


def test_streaks_join_up_and_late_play_stays_practice(ada, guest, time_machine):
    start = timezone.now().replace(hour=12)
    dailies = []
    for day, player in enumerate([ada, guest, ada]):
        time_machine.move_to(start + timedelta(days=day))
        dailies.append(make_daily(index=day))
        win_daily(player, dailies[-1])
    late = win_daily(guest, dailies[0])
    assert streak_of(ada).current == 1
    merge_guest(guest, ada)
    assert streak_of(ada).current == 3
    assert standings(late) == ["practice"]


def test_a_guest_and_an_account_from_one_race_keep_both_results(ada, guest):
    race = make_finished({guest: 40_000, ada: 60_000})
    merge_guest(guest, ada)
    assert sorted(race.racers.filter(player=ada).values_list("place", flat=True)) == [1, 2]


def test_a_merge_that_fails_halfway_changes_nothing(ada, guest, monkeypatch):
    game = win_daily(guest, make_daily())
    client = client_of(guest)

    def fail(*_):
        raise RuntimeError

    monkeypatch.setattr(BoardRows, "merge", fail)
    with pytest.raises(RuntimeError):
        sign_in(client, "Ada")
    assert list(who(client).games.all()) == [game]
    assert who(client) == guest


def test_a_banned_account_takes_no_guest(guest):
    make_account("Ada", is_active=False)
    client = client_of(guest)
    refusal = sign_in(client, "Ada")
    assert (refusal.status_code, "banned" in refusal.text) == (403, True)
    assert who(client) == guest


def test_signing_in_to_the_admin_keeps_a_guests_games_too(guest):
    host = Player.objects.create_superuser("Host", PASSWORD)
    game = win_daily(guest, make_daily())
    client_of(guest).post("/admin/login/", {"username": "Host", "password": PASSWORD})
    assert list(host.games.all()) == [game]


def test_one_account_is_never_merged_into_another(ada):
    assert not merge_guest(make_account("Ben"), ada)
    assert Player.objects.count() == 2


def at_once(*steps):
    barrier = Barrier(len(steps))

    def run(step):
        barrier.wait()
        try:
            return step()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(steps)) as threads:
        return list(threads.map(run, steps))


def test_a_double_sign_in_during_two_wins_merges_once(transactional_db, ada, guest, client):
    daily = make_daily()
    first, second = opened(guest, daily), opened(ada, daily)
    *merged, _, _ = at_once(
        lambda: merge_guest(guest, ada),
        lambda: merge_guest(guest, ada),
        lambda: win(first, time_ms=70_000),
        lambda: win(second, time_ms=30_000),
    )
    assert sorted(merged) == [False, True]
    assert standings(first, second) == ["ranked", "retry"]
    assert board(client) == [("Ada", 70_000)]
