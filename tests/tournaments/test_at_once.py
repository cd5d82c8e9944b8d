"""Actions at the same instant. Row locks settle these on PostgreSQL."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from games import ending
from games.models import Deal, Game
from games.rulings import rule
from games.verdicts import Ruling
from players import personal_data
from players.banning import set_banned
from players.merging import merge_guest
from races import finishing
from races.models import Race
from tests.races.racing import game_of, stock_deals
from tests.races.test_at_once import at_once, guests
from tests.support.factories import make_account, win
from tests.tournaments.evening import make_finished, make_lobby, play_round, standings, start_round
from tournaments import audit, clockwork, entering, planning, public, rounds
from tournaments.models import MAX_ENTRANTS, Entrant, Tournament

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _audited(transactional_db):
    yield
    assert list(audit.faults()) == []


def request(action, cup, *arguments):
    """As in a real request, the action has a copy of the tournament of its own."""
    return partial(action, Tournament.objects.select_related("race").get(pk=cup.pk), *arguments)


def test_the_last_entry_goes_to_one_player_however_often_each_asks():
    host, *late = guests(4)
    cup = make_lobby(host)
    others = guests(MAX_ENTRANTS - 1)
    Entrant.objects.bulk_create(Entrant(tournament=cup, player=each) for each in others)
    answers = at_once(*(request(entering.join, cup, player) for player in late * 2))
    assert (answers.count("full"), cup.entrants.count()) == (4, MAX_ENTRANTS)


def test_the_organiser_and_the_clock_of_two_processes_begin_one_round():
    host, ada, ben, leaver, late = guests(5)
    cup = make_lobby(host, ada, ben, leaver, starts_at=timezone.now() + timedelta(hours=1))
    Tournament.objects.update(next_round_at=timezone.now())
    stock_deals(5)
    at_once(
        *(request(rounds.next_round, cup, host) for _ in range(2)),
        *(clockwork.keep_time for _ in range(2)),
        request(entering.join, cup, late),
        request(entering.withdraw, cup, leaver),
    )
    race = Race.objects.get()
    playing = Game.objects.filter(status="active", started_at=race.starts_at)
    assert {game.player for game in playing} - {late} == {ada, ben}
    cup.refresh_from_db()
    assert Deal.objects.filter(spare=True).count() + bool(cup.next_deal) == 4


def test_a_start_comes_wholly_before_or_after_a_change_or_calling_it_off():
    host, *players = guests(3)
    changed, cancelled = (make_lobby(host, *players) for _ in range(2))
    stock_deals(2)
    answers = at_once(
        request(planning.change, changed, host, {"limit_s": 90}),
        request(planning.cancel, cancelled, host),
        *(request(rounds.next_round, cup, host) for cup in (changed, cancelled)),
    )
    changed.refresh_from_db()
    assert changed.race.limit_s == changed.limit_s == (600 if answers[0] else 90)
    assert answers[1::2] in (["started", None], [None, "no_tournament"], [None, "too_few"])
    assert Deal.objects.filter(spare=True).count() + Race.objects.count() == 2


def test_the_last_endings_and_a_ruling_score_each_round_once():
    host, *players = guests(5)
    cup = make_lobby(host, *players)
    first = play_round(cup, dict(zip(players, [30_000, 0, 0, 0], strict=True)))
    race = start_round(cup)
    games = [game_of(race, player) for player in players]
    at_once(
        *(partial(win, game, 10_000) for game in games[:2]),
        partial(ending.resign, games[2].pk),
        request(entering.withdraw, cup, players[3]),
        *(request(rounds.end_round, cup, host) for _ in range(2)),
        partial(finishing.settle, race.pk),
        partial(rule, game_of(first, players[0]).pk, Ruling.STRUCK),
    )
    assert [(rank, points) for rank, _, points in standings(cup)] == [(1, 70)] * 2 + [(3, 0)] * 2
    assert sorted(cup.entrants.values_list("place", flat=True)) == [1, 1, 3, 3]


def test_a_round_begins_while_entrants_merge_are_banned_and_are_deleted():
    account = make_account("Ada")
    host, guest, banned, deleted, *others = guests(6)
    cup = make_lobby(host, account, guest, banned, deleted, *others)
    stock_deals()
    at_once(
        request(rounds.next_round, cup, host),
        partial(merge_guest, guest, account),
        partial(set_banned, banned, banned=True),
        partial(personal_data.erase, deleted),
    )
    playing = [game.player for game in Game.objects.filter(status="active").order_by("player")]
    assert playing == [account, *others]


def test_it_is_run_again_once():
    host, *players = guests(3)
    cup = make_finished(host, dict.fromkeys(players, 0))
    assert len(set(at_once(*(request(planning.run_again, cup, host) for _ in range(3))))) == 1


def test_first_visitors_find_the_same_public_tournament():
    assert at_once(*[public.coming] * 4) == [Tournament.objects.get()] * 4
