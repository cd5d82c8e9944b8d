import random
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import IntegrityError, connection, transaction

from games import ending
from leaderboards.ratings import ledger, queries
from leaderboards.ratings.models import Rating, RatingChange
from races.models import Race
from races.signals import race_finished
from tests.races.racing import finish, game_of, make_finished, make_running
from tests.ratings.stored import assert_rebuilds_the_same, points, snapshot
from tests.support.factories import make_account, make_guest

pytestmark = pytest.mark.django_db


@pytest.fixture
def players():
    return [make_account(name) for name in ("Ada", "Ben", "Cleo", "Dev")]


def test_a_public_race_is_rated_in_its_own_variant(players):
    ada, ben, *_ = players
    race = make_finished({ada: 50_000, ben: 60_000}, public=True)
    make_finished({ada: None, ben: 90_000}, public=True, variant="double")
    assert points() == {"Ada": 1069, "Ben": 963}
    assert points("double") == {"Ada": 963, "Ben": 1069}
    assert dict(race.rating_changes.values_list("player__name", "gain")) == {"Ada": 69, "Ben": -37}


def test_a_private_race_is_not_rated(players):
    make_finished({players[0]: 50_000, players[1]: None})
    assert points() == {}


def test_guests_and_clears_under_the_pace_are_left_out(players):
    ada, ben, cleo, _ = players
    make_finished({cleo: 1000, make_guest(): 40_000, ada: 50_000, ben: None}, public=True)
    assert points() == {"Ada": 1069, "Ben": 963}


def test_one_account_among_guests_is_not_rated(players):
    make_finished({players[0]: 50_000, make_guest(): None}, public=True)
    assert (points(), ledger.rebuild(), points()) == ({}, 0, {})


def test_a_tie_is_shared_on_the_board(players):
    ada, ben, cleo, _ = players
    make_finished({ada: 50_000, ben: 50_000, cleo: None}, public=True)
    board = [(each.player, queries.rank_of(each)) for each in queries.board("classic")]
    assert board == [(ada, 1), (ben, 1), (cleo, 3)]


def test_a_race_counts_once(players):
    race = make_finished({players[0]: 50_000, players[1]: None}, public=True)
    once = snapshot()
    race_finished.send(Race, race=race)
    assert snapshot() == once

    again = race.rating_changes.first()
    again.pk, again.races = None, 2
    with pytest.raises(IntegrityError), transaction.atomic():
        again.save()


def test_a_race_heard_of_late_takes_its_place_in_time(players):
    ada, ben, cleo, dev = players
    first = make_finished({ada: 50_000, cleo: None}, public=True)
    late = make_finished({ada: 50_000, ben: None})
    make_finished({ben: 50_000, cleo: None}, public=True)
    make_finished({dev: 50_000, cleo: None}, public=True)
    late.racers.update(rated=True)
    ledger.rate(late)
    assert [change.race for change in queries.history_of(ada, "classic")] == [first, late]
    assert queries.history_of(ben, "classic").first().race == late
    assert_rebuilds_the_same()


def test_races_that_finish_on_the_same_tick_have_an_order(players):
    ada, ben, *_ = players
    races = [make_finished({ada: 50_000, ben: None}), make_finished({ben: 50_000, ada: None})]
    Race.objects.update(finished_at=races[0].finished_at + timedelta(seconds=1))
    for race in reversed(races):
        race.refresh_from_db()
        race.racers.update(rated=True)
        ledger.rate(race)
    assert_rebuilds_the_same()


def test_a_season_rebuilds_the_same_and_mends_damage(players, monkeypatch, settings):
    monkeypatch.setattr(ledger, "_BATCH", 4)
    chance = random.Random(3)
    for _ in range(8):
        field = chance.sample(players, chance.randint(2, 4))
        times = {player: chance.choice([None, 50_000, 60_000]) for player in field}
        make_finished(times, public=True, variant=chance.choice(["classic", "open"]))
    sound = snapshot()

    settings.PYRAMID_MIN_MS_PER_MOVE = 10_000
    Rating.objects.update(points=5000)
    Rating.objects.filter(variant="open").update(variant="single")
    RatingChange.objects.first().delete()
    assert ledger.rebuild() == 8
    assert snapshot() == sound


@pytest.mark.django_db(transaction=True)
def test_races_that_share_players_finish_at_the_same_instant(players):
    ada, *rivals = players
    last_games = []
    for rival in rivals * 2:
        race = finish(make_running(ada, rival, public=True), {ada: 50_000})
        last_games.append(game_of(race, rival).pk)
    together = threading.Barrier(len(last_games) + 1)

    def at_once(work, *args):
        try:
            together.wait(60)
            work(*args)
        finally:
            connection.close()

    with ThreadPoolExecutor(together.parties) as threads:
        jobs = [threads.submit(at_once, ending.resign, game_id) for game_id in last_games]
        jobs.append(threads.submit(at_once, ledger.rebuild))
        for job in jobs:
            job.result()

    counts = dict(Rating.objects.values_list("player__name", "races"))
    assert counts == {"Ada": 6, "Ben": 2, "Cleo": 2, "Dev": 2}
    assert_rebuilds_the_same()
