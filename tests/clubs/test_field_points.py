from fractions import Fraction
from math import floor

from hypothesis import given, settings
from hypothesis import strategies as st

from games.boards.field_points import score_field


def points(results):
    awards = score_field(results, lambda result: None if result is None else (result,))
    return [award.points for award in awards]


def test_the_examples_of_the_rules():
    twelve = points(range(12))
    assert (twelve[0], twelve[-1]) == (92, 8)
    assert points([1, 2]) == [67, 33]
    assert points([1]) == [50]
    assert points([None, 1]) == [67, 0]
    assert points(range(7))[-1] == 13, "12.5 rounds up"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.none() | st.integers(0, 6), max_size=40))
def test_a_field_scores_as_a_plain_count_does(results):
    awards = score_field(results, lambda result: None if result is None else (result,))
    assert len(awards) == len(results)
    for rank, earned, own, *_ in awards:
        if own is None:
            assert (rank, earned) == (1 + len(results) - results.count(None), 0)
            continue
        beaten = sum(other is None or other > own for other in results)
        share = (1 + beaten + Fraction(results.count(own) - 1, 2)) / (len(results) + 1)
        assert earned == floor(100 * share + Fraction(1, 2))
        assert rank == 1 + sum(other is not None and other < own for other in results)
