import pytest
import time_machine
from django.utils import timezone

from races.signals import race_finished
from tests.support.caller import Caller
from tests.support.factories import make_account


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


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


@pytest.fixture
def finishes():
    """The places that were stored each time that `race_finished` was sent."""
    heard = []

    def note(race, **_):
        heard.append(sorted(race.racers.values_list("place", flat=True)))

    race_finished.connect(note)
    yield heard
    race_finished.disconnect(note)
