"""Nothing that a player does after a race changes how it was rated."""

import pytest

from leaderboards.ratings import queries
from players import personal_data
from players.banning import set_banned
from players.merging import merge_guest
from players.models import Player
from tests.races.racing import finish, make_finished, make_running
from tests.ratings.stored import assert_rebuilds_the_same, points, snapshot
from tests.support.factories import make_account, make_guest

pytestmark = pytest.mark.django_db


def test_signing_up_merging_and_leaving_change_no_rating():
    ada, ben, cleo = map(make_account, ("Ada", "Ben", "Cleo"))
    joiner, twin, stranger = make_guest(), make_guest(), make_guest()
    times = {joiner: 30_000, twin: 35_000, stranger: 40_000, ada: 50_000, ben: None}
    make_finished(times, public=True)
    make_finished({ben: 50_000, cleo: None}, public=True)
    before = snapshot()

    Player.objects.filter(pk=joiner.pk).update(is_guest=False)
    merge_guest(twin, ada)
    merge_guest(stranger, cleo)
    personal_data.erase(ben)
    assert snapshot() == before
    assert_rebuilds_the_same()
    assert [rating.player for rating in queries.board("classic")] == [ada, cleo]


def test_one_person_in_two_seats_is_rated_once():
    ada, ben, guest = make_account("Ada"), make_account("Ben"), make_guest()
    race = finish(make_running(ada, ben, guest, public=True), {guest: 60_000, ada: 50_000})
    merge_guest(guest, ada)
    finish(race, {ben: None})
    assert points() == {"Ada": 1069, "Ben": 963}


def test_a_ban_hides_a_rating_until_it_is_lifted():
    ada, ben = make_account("Ada"), make_account("Ben")
    make_finished({ada: 50_000, ben: None}, public=True)
    for banned, shown in ((True, [ben]), (False, [ada, ben])):
        set_banned(ada, banned=banned)
        assert [rating.player for rating in queries.board("classic")] == shown


def test_the_export_holds_the_history():
    ada = make_account("Ada")
    race = make_finished({ada: 50_000, make_account("Ben"): None}, public=True)
    [rating] = personal_data.export(ada)["ratings"]
    assert (rating["variant"], rating["rating"], rating["wins"]) == ("classic", 1069, 1)
    assert rating["history"] == [{"race": race.code, "rating": 1069, "gain": 69}]
