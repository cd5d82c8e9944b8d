import pytest
from django.test import Client

from tests.ghosts.haunting import make_challenge
from tests.support.factories import make_account


@pytest.fixture
def ada(db):
    return make_account("Ada")


@pytest.fixture
def ben(db):
    return make_account("Ben")


@pytest.fixture
def challenge(ada):
    """Ada's ghost, which clears its deal in a minute."""
    return make_challenge(ada)


@pytest.fixture
def client_of():
    def sign_in(player):
        client = Client()
        client.force_login(player)
        return client

    return sign_in
