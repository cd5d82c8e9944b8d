from datetime import timedelta
from unittest.mock import patch

import pytest
import time_machine
from django.utils import timezone

from games import ending
from games.live import play_moves
from games.models import Deal
from races import tidying
from races.models import Race
from races.signals import race_finished
from tests.races.racing import finish, game_of, make_finished, make_running
from tests.support.factories import make_account, make_guest, win


def places(caller, race):
    return [(racer["name"], racer["place"]) for racer in caller.see(race)["racers"]]


def play(race, player, moves):
    return play_moves(game_of(race, player), moves, [1000] * len(moves))


def after_the_limit(race):
    return time_machine.travel(race.ends_at + ending.GRACE)


def test_clears_rank_by_time_then_moves_and_ties_share_a_place(ada, ben, cy):
    dee = make_account("Dee")
    race = make_running(dee, cy.player, ben.player, ada.player)
    win(game_of(race, dee), 60_001)
    win(game_of(race, cy.player), 60_000, wasted_moves=1)
    finish(race, {ben.player: 60_000, ada.player: 60_000})
    assert places(ada, race) == [("Ben", 1), ("Ada", 1), ("Cyrus", 3), ("Dee", 4)]


def test_the_rest_follow_by_cards_cleared_then_moves(ada, ben, cy):
    dee = make_account("Dee")
    race = make_running(ada.player, ben.player, cy.player, dee)
    line = race.deal.line.split()
    play(race, ada.player, line[:5])
    play(race, ben.player, ["d", "u", *line[:20]])
    play(race, cy.player, line[:20])
    finish(race, {cy.player: None, dee: 590_000})
    with after_the_limit(race):
        assert places(ada, race) == [("Dee", 1), ("Cyrus", 2), ("Ben", 3), ("Ada", 4)]


def test_nothing_is_placed_or_shown_until_the_last_racer_is_done(ada, ben):
    race = finish(make_running(ada.player, ben.player), {ada.player: 50_000})
    seed = "f00d" * 8
    Deal.objects.update(seed=seed)
    record = f"/api/v1/games/{game_of(race, ada.player).pk}/record"
    assert places(ada, race) == [("Ada", None), ("Ben", None)]
    assert ada.client.get(record).status_code == ben.client.get(record).status_code == 403
    assert seed not in ada.page(race).text + str(ada.see(race))
    ben.act(race, "leave")
    assert ben.client.get(record).json()["seed"] == seed


def test_a_race_that_everyone_left_ends_at_its_limit(ada, ben, finishes):
    race = make_running(ada.player, ben.player)
    with time_machine.travel(race.ends_at - timedelta(seconds=1)):
        tidying.tidy_races()
        assert ada.see(race)["phase"] == "running"
    with after_the_limit(race):
        tidying.tidy_races()
        tidying.tidy_races()
    assert finishes == [[1, 1]]
    assert [racer["status"] for racer in ada.see(race)["racers"]] == ["expired"] * 2


def test_a_finish_that_failed_is_made_good_once(ada, ben, finishes):
    def fail(**_):
        raise RuntimeError

    race = make_running(ada.player, ben.player)
    race_finished.connect(fail)
    finish(race, {ada.player: 50_000, ben.player: 60_000})
    race_finished.disconnect(fail)
    assert (race.finished_at, race.racers.exclude(place=None).count()) == (None, 0)

    finishes.clear()
    tidying.tidy_races()
    ending.announce(game_of(race, ben.player).pk)
    assert finishes == [[1, 2]]
    assert Race.objects.get().deal.public_at <= timezone.now()


@pytest.mark.parametrize("public", [True, False])
def test_accounts_at_a_human_pace_are_rated_in_public_races(ada, ben, cy, public):
    times = {ada.player: 60_000, ben.player: None, cy.player: 1000, make_guest(): 70_000}
    race = make_finished(times, public=public)
    rated = race.racers.filter(rated=True).values_list("player__name", flat=True)
    assert set(rated) == ({"Ada", "Ben"} if public else set())


def test_wins_announced_together_finish_each_of_their_races(ada, ben, finishes, transactional_db):
    races = [make_running(ada.player, ben.player) for _ in range(2)]
    games = [game_of(race, each.player) for race in races for each in (ada, ben)]
    with patch.object(ending, "announce"):
        for at, game in enumerate(games):
            win(game, 40_000 + at)
    ending.announce_together([game.pk for game in games])
    assert finishes == [[1, 2], [1, 2]]
