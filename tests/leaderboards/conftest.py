import pytest
import time_machine

from tests.leaderboards.playing import NOON
from tests.support.factories import make_account, make_daily


@pytest.fixture
def clock(db):
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller


@pytest.fixture
def daily(clock):
    return make_daily()


@pytest.fixture
def trio(db):
    return [make_account(name) for name in ("Ada", "Ben", "Cy")]
