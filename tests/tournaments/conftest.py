import pytest
import time_machine
from django.utils import timezone

from tests.support import caller
from tests.support.factories import make_account


class Caller(caller.Caller):
    kind = "tournament"


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now().replace(microsecond=0), tick=False) as traveller:
        yield traveller


@pytest.fixture
def olga(db):
    """She organises."""
    return Caller(make_account("Olga"))


@pytest.fixture
def ada(db):
    return Caller(make_account("Ada"))


@pytest.fixture
def ben(db):
    return Caller(make_account("Ben"))


@pytest.fixture
def cy(db):
    return Caller(make_account("Cyrus"))


@pytest.fixture
def stranger(db):
    return Caller()
