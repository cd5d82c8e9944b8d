"""The deals that devices hold, and what they cost the server."""

import pytest

from games.deals import dealing
from games.models import Deal
from offline import make_first_deals, reserve
from offline.models import ReserveDeal
from pyramid_engine.layout import Layout
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.position import Position
from pyramid_engine.solver import tasks
from pyramid_engine.solver.verdicts import Difficulty, Goal
from pyramid_engine.variants import VARIANTS
from pyramid_web.refusals import TooManyError

FIRST = make_first_deals.DEALS_A_VARIANT


@pytest.fixture(autouse=True)
def _nothing_wanted(monkeypatch):
    monkeypatch.setattr(reserve, "_wanted_lengths", {})


@pytest.fixture
def ask(client, db):
    return lambda variant="classic", **query: client.get(f"/api/v1/offline/deals/{variant}", query)


def layout_of(deal):
    return Layout.from_names(VARIANTS[deal.variant], deal.cards.split())


def is_won_in_par(deal):
    played = Playthrough.replay(layout_of(deal), deal.line.split())
    return played.position.won and played.move_count == deal.fewest_moves


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_first_deals_are_winnable_in_their_par(variant):
    deals = reserve.first_deals(variant)
    assert len({deal.cards for deal in deals}) == FIRST >= 2 * reserve.HELD
    assert [deal.number for deal in deals if not is_won_in_par(deal)] == []
    assert {deal.difficulty for deal in deals} <= set(Difficulty)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_solver_finds_no_shorter_line(variant):
    # Proving them all again would take minutes.
    deal = next(deal for deal in reserve.first_deals(variant) if deal.optimal)
    solution = tasks.solve(Position.dealt(layout_of(deal)), Goal.SHORTEST, 120)
    assert (solution.optimal, len(solution.moves)) == (True, deal.fewest_moves)


def test_the_first_deals_can_be_made_again():
    assert is_won_in_par(ReserveDeal(**make_first_deals.fresh_deal(VARIANTS["single"])))


def test_a_device_is_topped_up_with_the_deals_that_follow_its_own(ask):
    answer = ask(start=20, held=17).json()
    following = reserve.first_deals("classic")[20:23]
    assert [" ".join(deal["deck"]) for deal in answer["deals"]] == [d.cards for d in following]
    assert answer["next"] == 23
    first = answer["deals"][0]
    assert following[0].fewest_moves == first["fewest_moves"] < first["gold"] < first["silver"]
    assert ask(start=23, held=99).json() == {"deals": [], "next": 23}


def test_asking_makes_no_player_and_stores_nothing(ask, django_assert_num_queries):
    with django_assert_num_queries(2):
        response = ask()
    assert (len(response.json()["deals"]), response.cookies) == (reserve.HELD, {})


def test_the_solver_works_only_for_the_furthest_device_and_apart_from_ranked_deals(ask):
    ask(start=0)
    reserve.extend()
    assert not ReserveDeal.objects.exists()

    for _ in range(3):
        ask(start=FIRST - reserve.HELD, held=reserve.HELD - 1)
    for _ in range(3):
        reserve.extend()
    made = ReserveDeal.objects.get()
    assert (made.variant, made.number, is_won_in_par(made)) == ("classic", FIRST, True)
    assert not Deal.objects.exists()

    answer = ask(start=FIRST - 1).json()
    assert (answer["deals"][1]["deck"], answer["next"]) == (made.cards.split(), FIRST + 1)


def test_the_solvers_work_has_an_end(ask, monkeypatch):
    monkeypatch.setattr(reserve, "LONGEST", FIRST)
    ask(start=FIRST)
    reserve.extend()
    assert not ReserveDeal.objects.exists()


def test_a_busy_solver_is_left_alone(ask, monkeypatch):
    def refuse(*_):
        raise TooManyError("busy", "Busy.")

    monkeypatch.setattr(dealing, "find_winnable", refuse)
    ask(start=FIRST)
    reserve.extend()
    assert not ReserveDeal.objects.exists()


def test_a_device_that_is_ahead_of_a_restored_site_falls_in_with_it(ask):
    assert ask(start=10**30).json() == {"deals": [], "next": FIRST}


@pytest.mark.parametrize("query", [{"variant": "none"}, {"start": -1}, {"held": "many"}])
def test_bad_input_is_refused(ask, query):
    response = ask(**query)
    assert (response.status_code, set(response.json())) == (400, {"code", "message"})
