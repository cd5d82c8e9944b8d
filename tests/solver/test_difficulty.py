import random

import pytest

from pyramid_engine.layout import Layout
from pyramid_engine.moves import Take
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.position import Position
from pyramid_engine.solver import tasks
from pyramid_engine.solver.difficulty import FAIR_WIN_RATE, difficulty_of
from pyramid_engine.solver.playouts import count_wins
from pyramid_engine.solver.verdicts import Difficulty, Status
from pyramid_engine.variants import CLASSIC, DOUBLE, OPEN, SINGLE, VARIANTS

SEEDS = [str(number) for number in range(1, 10_001)]


def simple_player_wins(layout, chance):
    """The documented player, written plainly against the engine."""
    position = Position.dealt(layout)
    while not position.won:
        moves = position.legal_moves()
        takes = [move for move in moves if isinstance(move, Take)]
        kings = [move for move in takes if len(move.places) == 1]
        noticed = kings or [move for move in takes if chance.random() >= 0.05]
        options = noticed or [move for move in moves if move not in takes]
        if not options:
            return False
        position = position.play(chance.choice(options))
    return True


@pytest.mark.parametrize(
    ("variant", "seed"), [(CLASSIC, "36"), (DOUBLE, "3"), (SINGLE, "139"), (OPEN, "28")]
)
def test_the_compiled_players_win_as_often_as_plain_ones(variant, seed):
    layout, chance = Layout.from_seed(variant, seed), random.Random(1)
    plain = sum(simple_player_wins(layout, chance) for _ in range(200)) / 200
    assert 0.15 < plain < 0.85
    assert count_wins(layout, 10_000) / 10_000 == pytest.approx(plain, abs=0.1)


def test_levels_follow_the_win_rate():
    rates = [0.6, 0.35, 0.18, 0.07, 0.0]
    assert [difficulty_of(rate) for rate in rates] == list(Difficulty)
    assert [difficulty_of(rate - 0.001) for rate in rates[:-1]] == list(Difficulty)[1:]


def test_a_winnable_deal_has_par_and_a_level():
    assessment = tasks.assess(Layout.from_seed(CLASSIC, "3"), 100)
    assert (len(assessment.solution.moves), assessment.solution.optimal) == (64, True)
    assert (assessment.win_rate, assessment.difficulty) == (0.801, Difficulty.GENTLE)


def test_a_lost_deal_has_no_level():
    assessment = tasks.assess(Layout.from_seed(CLASSIC, "1"), 100)
    assert assessment.solution.status is Status.UNWINNABLE
    assert (assessment.win_rate, assessment.difficulty) == (0, None)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@pytest.mark.parametrize("wanted", [*Difficulty, None])
def test_a_deal_of_each_level_is_found_even_with_no_time_for_par(variant, wanted):
    seed, assessment = tasks.find_deal(variant, SEEDS, wanted, 0)
    layout = Layout.from_seed(variant, seed)
    assert Playthrough.replay(layout, assessment.solution.moves).position.won
    assert assessment.win_rate == tasks.assess(layout, 0).win_rate >= FAIR_WIN_RATE
    assert assessment.difficulty is difficulty_of(assessment.win_rate)
    assert wanted in (assessment.difficulty, None)


def test_the_first_fit_seed_is_chosen_and_given_its_par():
    seed, assessment = tasks.find_deal(CLASSIC, ["1", "2", "3", "4"], None, 100)
    assert (seed, len(assessment.solution.moves), assessment.solution.optimal) == ("3", 64, True)


def test_deals_that_only_luck_wins_are_never_chosen():
    assessments = {seed: tasks.assess(Layout.from_seed(CLASSIC, seed), 100) for seed in SEEDS[:100]}
    lucky = [
        seed
        for seed, assessment in assessments.items()
        if assessment.difficulty and 0 < assessment.win_rate < FAIR_WIN_RATE
    ]
    assert lucky
    assert tasks.find_deal(CLASSIC, lucky, None, 100) is None
    assert tasks.find_deal(CLASSIC, lucky, Difficulty.HARD, 100) is None
