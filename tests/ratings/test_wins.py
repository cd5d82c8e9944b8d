"""Only a first place is a win."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import F

from games.live import play_moves
from leaderboards.ratings import ledger
from leaderboards.ratings.models import Rating, RatingChange
from tests.races.racing import finish, game_of, make_finished, make_running
from tests.ratings.stored import snapshot
from tests.support.factories import make_account, make_guest


@pytest.fixture
def three_races(db):
    """Ada leads Ben in each: behind a guest, by clearing it, and by not even drawing."""
    ada, ben = make_account("Ada"), make_account("Ben")
    make_finished({make_guest(): 40_000, ada: 50_000, ben: 60_000}, public=True)
    make_finished({ada: 50_000, ben: 60_000}, public=True)
    idle = make_running(ada, ben, public=True)
    play_moves(game_of(idle, ben), ["d"], [1000])
    finish(idle, {ada: None, ben: None})
    idle.racers.update(rated=True)  # As 0.1.0 stored a race with no clear.
    ledger.rate(idle)


def test_leading_the_rated_racers_is_not_enough(three_races):
    history = RatingChange.objects.filter(player__name="Ada").order_by("races")
    assert [(change.gain > 0, change.wins) for change in history] == [
        (True, 0),
        (True, 1),
        (True, 1),
    ]


def test_wins_stored_by_the_older_rule_are_put_right(three_races):
    right = snapshot()
    for model in (Rating, RatingChange):
        model.objects.filter(player__name="Ada").update(wins=F("races"))
    assert snapshot() != right
    migration = import_module("leaderboards.ratings.migrations.0002_only_first_places_win")
    migration.count_wins_again(apps, connection.schema_editor())
    assert snapshot() == right
