import pytest

from tests.players.accounts import client_of
from tests.support.factories import make_guest


@pytest.fixture
def guest(db):
    return make_guest()


@pytest.fixture
def old_phone(guest):
    return client_of(guest)
