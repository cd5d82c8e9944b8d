import pytest
import time_machine

from tests.clubs.clubbing import MONDAY, make_club
from tests.support.factories import make_account, make_daily


@pytest.fixture
def clock(db):
    with time_machine.travel(MONDAY, tick=False) as traveller:
        yield traveller


@pytest.fixture
def daily(clock):
    return make_daily()


@pytest.fixture
def trio(clock):
    return [make_account(name) for name in ("Ada", "Ben", "Cy")]


@pytest.fixture
def club(trio):
    """Ada's, with Ben and Cy."""
    return make_club(*trio)
