import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from races.signals import race_finished
from tests.support.factories import make_account


class Caller:
    """The races API as one player, or as a visitor who has no session yet."""

    def __init__(self, player=None):
        self.player = player
        self.client = Client()
        if player:
            self.client.force_login(player)

    def post(self, route, **body):
        return self.client.post(f"/api/v1/{route}", body or "", content_type="application/json")

    def act(self, race, action, **body):
        return self.post(f"races/{race}/{action}", **body)

    def see(self, race):
        return self.client.get(f"/api/v1/races/{race}").json()

    def page(self, race):
        return self.client.get(f"/race/{race}/")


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
