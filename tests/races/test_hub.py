"""The hub's book-keeping, with news arriving in orders that a real server makes only by chance."""

import asyncio
import json

import pytest

from pyramid_web.background import in_database
from races import hub as hub_module
from races.snapshots import Progress
from tests.races.racing import game_of, make_running


class Watcher:
    wants_changes = False
    key = None

    def __init__(self, race, player=None):
        self.code, self.player_id = race.code, player and player.pk
        self.heard = asyncio.Queue()

    async def send_text(self, text):
        self.heard.put_nowait(json.loads(text))

    async def next_move_counts(self):
        race = await asyncio.wait_for(self.heard.get(), 60)
        return [racer["move_count"] for racer in race["racers"]]


def after(moves):
    return Progress(log_length=moves, move_count=moves)


@pytest.fixture
def run(monkeypatch, transactional_db):
    """Run a scenario beside a hub. `hub.during_read`, if set, is called as each read ends."""
    hub = hub_module.Hub()
    hub.during_read = lambda: None

    async def reading(function, *arguments):
        result = await in_database(function, *arguments)
        hub.during_read()
        return result

    monkeypatch.setattr(hub_module, "in_database", reading)

    async def beside_the_hub(scenario):
        services = [
            asyncio.create_task(work) for work in (hub.read_stale_rooms(), hub.send_changes())
        ]
        await scenario(hub)
        for service in services:
            service.cancel()

    return lambda scenario: asyncio.run(beside_the_hub(scenario))


def test_progress_is_never_lost_to_a_read_and_never_goes_back(run, ada, ben):
    race = make_running(ada.player, ben.player)
    adas, bens = (game_of(race, each.player).pk for each in (ada, ben))

    async def scenario(hub):
        watcher = Watcher(race)
        hub.during_read = lambda: hub.hear_of_progress({adas: after(3)})
        hub.add(watcher)
        assert await watcher.next_move_counts() == [3, 0]

        hub.during_read = lambda: None
        for moves in (5, 7, 6):
            hub.hear_of_progress({bens: after(moves)})
        assert await watcher.next_move_counts() == [3, 7]

        latecomer = Watcher(race)
        hub.add(latecomer)
        assert await latecomer.next_move_counts() == [3, 7]
        hub.hear_of_progress({adas: after(4)})
        assert await watcher.next_move_counts() == [4, 7]

    run(scenario)


def test_nothing_is_kept_of_a_room_that_nobody_watches(run, ada, ben):
    race = make_running(ada.player, ben.player)
    adas = game_of(race, ada.player).pk

    async def scenario(hub):
        watcher = Watcher(race, ada.player)
        hub.add(watcher)
        await watcher.next_move_counts()
        hub.discard(watcher)
        hub.hear_of_progress({adas: after(1)})
        hub.hear_of_changes([race.code])
        assert not any(kept for kept in vars(hub).values() if isinstance(kept, dict | set | list))

    run(scenario)
