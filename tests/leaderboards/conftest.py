from datetime import UTC, datetime

import pytest
import time_machine

from tests.support.factories import make_daily

NOON = datetime(2026, 3, 11, 12, tzinfo=UTC)
"""A Wednesday."""


@pytest.fixture
def clock(db):
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller


@pytest.fixture
def daily(clock):
    return make_daily()
