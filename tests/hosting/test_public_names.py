"""The Python names that docs/api.md lists, and what a release called their arguments."""

import inspect
from pkgutil import resolve_name

import pytest

RELEASED = {
    "pyramid_engine.decktext:decode": "data",
    "pyramid_engine.decktext:read_deck": "variant text",
    "pyramid_engine.decktext:read_decks": "variant text",
    "pyramid_engine.solver.tasks:solve": "position goal budget_s",
    "pyramid_engine.solver.tasks:assess": "layout budget_s",
    "pyramid_engine.solver.tasks:find_deal": "variant seeds difficulty budget_s",
    "pyramid_engine.solver.tasks:warm_up": "",
    "pyramid_engine.solver.pool:SolverPool": "workers queue_size",
    "pyramid_web.durations:format_duration": "ms decimals",
    "leaderboards.ratings.ledger:rate": "race",
    "leaderboards.ratings.ledger:rebuild": "",
    "leaderboards.ratings.queries:board": "variant",
    "leaderboards.ratings.queries:rank_of": "rating",
    "leaderboards.ratings.queries:ratings_of": "player",
    "leaderboards.ratings.queries:history_of": "player variant",
}


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_call_still_fits(name):
    names = RELEASED[name].split()
    bound = inspect.signature(resolve_name(name)).bind(*names)
    assert bound.arguments == {each: each for each in names}
