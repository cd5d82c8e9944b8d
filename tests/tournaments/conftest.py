import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from tests.support.factories import make_account


class Caller:
    """The tournaments API as one player, or as a visitor who has no session yet."""

    def __init__(self, player=None):
        self.player = player
        self.client = Client()
        if player:
            self.client.force_login(player)

    def post(self, route, **body):
        return self.client.post(f"/api/v1/{route}", body or "", content_type="application/json")

    def act(self, tournament, action, **body):
        return self.post(f"tournaments/{tournament}/{action}", **body)

    def refusal(self, tournament, action, **body):
        response = self.act(tournament, action, **body)
        return response.status_code, response.json().get("code")

    def see(self, tournament):
        return self.client.get(f"/api/v1/tournaments/{tournament}").json()

    def page(self, tournament, rest=""):
        return self.client.get(f"/tournament/{tournament}/{rest}")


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
