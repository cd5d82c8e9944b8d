import pytest

from players.models import Player
from tests.players.accounts import client_of
from tests.support.factories import PASSWORD, make_account


@pytest.fixture
def host(db):
    return client_of(Player.objects.create_superuser("Host", PASSWORD))


@pytest.fixture
def moderator(db):
    return client_of(make_account("Mona", is_staff=True, is_moderator=True))
