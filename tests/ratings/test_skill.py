import pytest
from hypothesis import given
from hypothesis import strategies as st

from leaderboards.ratings.skill import Skill, after_race

NEW = Skill()


def test_a_duel_of_newcomers_gives_the_figures_of_the_formula():
    # Weng and Lin's update: mu moves by sigma² / 2c, where c² = 2 (sigma² + beta²).
    variance = (25 / 3) ** 2 + (25 / 300) ** 2
    shift = variance / (2 * (2 * (variance + (25 / 6) ** 2)) ** 0.5)
    winner, loser = after_race([NEW, NEW], [1, 2])
    assert (winner.mu, loser.mu) == pytest.approx((25 + shift, 25 - shift))
    assert (NEW.points, winner.points, loser.points) == (1000, 1069, 963)
    assert (winner.races, winner.wins, loser.races, loser.wins) == (1, 1, 1, 0)


def test_tied_racers_share_the_result():
    first, also_first, last = after_race([NEW] * 3, [1, 1, 3])
    assert first == also_first
    assert first.mu > NEW.mu > last.mu
    assert first.wins == 1


def test_a_tie_of_everybody_moves_nobody():
    assert [skill.mu for skill in after_race([NEW, NEW], [1, 1])] == [25, 25]


def test_a_tie_with_a_stronger_player_is_a_gain():
    weak, strong = after_race([Skill(20, 3), Skill(30, 3)], [1, 1])
    assert weak.mu > 20
    assert strong.mu < 30


def test_gaps_left_by_unrated_racers_do_not_matter():
    assert after_race([NEW] * 3, [7, 1, 4]) == after_race([NEW] * 3, [3, 1, 2])


def test_one_full_room_does_not_make_a_champion():
    points = [skill.points for skill in after_race([NEW] * 32, range(1, 33))]
    assert points == sorted(points, reverse=True)
    assert 900 < points[-1] < 1000 < points[0] < 1100


@given(st.lists(st.builds(Skill, st.floats(0, 50), st.floats(1, 8.4)), min_size=2, max_size=32))
def test_the_winner_is_thought_better_and_the_last_worse(skills):
    after = after_race(skills, range(1, len(skills) + 1))
    assert after[0].mu > skills[0].mu
    assert after[-1].mu < skills[-1].mu
