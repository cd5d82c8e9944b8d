"""The lesson's endings teach what they say."""

import pytest

from practice.lesson import EXERCISES
from pyramid_engine.counting import find_shortage
from pyramid_engine.moves import parse_move
from pyramid_engine.solver import tasks
from pyramid_engine.solver.verdicts import Goal, Status

TEMPTING = ["8+9", "5+w", "9+w"]


@pytest.mark.parametrize(("exercise", "tempting"), [*zip(EXERCISES, TEMPTING, strict=True)])
def test_an_ending_is_won_quickly_and_its_tempting_pair_loses_by_counting(exercise, tempting):
    position = exercise.position
    assert 5 <= len(tasks.solve(position, Goal.SHORTEST, 60).moves) <= 7
    after = position.play(parse_move(tempting))
    assert find_shortage(after)
    assert tasks.solve(after, Goal.ANY, 60).status is Status.UNWINNABLE


@pytest.mark.parametrize("exercise", EXERCISES)
def test_the_cards_that_have_gone_could_have_gone_in_pairs(exercise):
    layout, gone = exercise.position.layout, exercise.to_json()["taken"]
    values = sorted(value for at in gone if (value := layout.deck[at].value) != 13)
    assert values == [13 - value for value in reversed(values)]


@pytest.mark.parametrize("number", [0, len(EXERCISES) + 1])
def test_a_part_that_does_not_exist_leads_to_the_first(db, client, number):
    page = client.get(f"/how-to-play/lesson/{number}/")
    assert page.status_code == 404
    assert 'href="/how-to-play/lesson/1/"' in page.text
