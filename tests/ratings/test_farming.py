"""Two accounts cannot lift a rating by racing each other."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from games.rulings import rule
from games.verdicts import Ruling
from leaderboards.ratings import ledger
from leaderboards.ratings.models import Rating
from races.rated import MOST_A_DAY
from tests.races.racing import game_of, make_finished
from tests.ratings.stored import assert_rebuilds_the_same, points
from tests.support.factories import make_account


@pytest.fixture
def pair(db):
    return make_account("Ada"), make_account("Ben")


def test_a_race_that_nobody_cleared_is_not_rated_and_says_why(pair, client):
    race = make_finished(dict.fromkeys(pair), public=True)
    assert points() == {}
    assert "no rated racer cleared" in client.get(race.get_absolute_url()).text


def test_a_held_clear_makes_no_race_rated_until_it_is_approved(pair):
    cy = make_account("Cyrus")
    race = make_finished({cy: 500, **dict.fromkeys(pair)}, public=True)
    assert points() == {}
    rule(game_of(race, cy).pk, Ruling.APPROVED)
    assert len(points()) == 3
    rule(game_of(race, cy).pk, Ruling.STRUCK)
    assert points() == {}


def test_the_same_racers_are_rated_only_so_often_in_a_day(pair, client):
    ada, ben = pair
    with time_machine.travel(datetime(2026, 3, 2, 12, tzinfo=UTC)) as clock:
        for _ in range(MOST_A_DAY + 1):
            race = make_finished({ada: 60_000, ben: None}, public=True)
        assert "rated only 10 times a day" in client.get(race.get_absolute_url()).text
        rule(game_of(race, ada).pk, Ruling.APPROVED)
        assert Rating.objects.get(player=ada).races == MOST_A_DAY

        make_finished({ada: 60_000, ben: None, make_account("Cyrus"): None}, public=True)
        clock.shift(timedelta(days=1))
        make_finished({ada: 60_000, ben: None}, public=True)
    assert Rating.objects.get(player=ada).races == MOST_A_DAY + 2
    assert_rebuilds_the_same()


def test_a_race_that_an_earlier_release_rated_with_no_clear_stays_rated(pair):
    race = make_finished(dict.fromkeys(pair), public=True)
    race.racers.update(rated=True)
    assert ledger.rebuild() == 1
    assert len(points()) == 2
