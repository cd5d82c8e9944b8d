"""A server keeps nothing of the games that have closed."""

import asyncio

from django.db import connection

from testbed.load import stage
from testbed.load.clients import connected
from testbed.load.process import serving
from testbed.server import database_url
from testbed.waiting import wait_until


def test_no_socket_or_game_outlives_its_connection(transactional_db, settings, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url(connection.settings_dict))
    monkeypatch.setenv("PYRAMID_PREPARE_AHEAD", "off")
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "pyramid_site.settings")
    monkeypatch.setenv("PYRAMID_DATA_DIR", str(settings.DATA_DIR))
    seats = stage.racers(4)

    async def play(server):
        async with connected(server.address, seats) as clients:
            await asyncio.gather(*(each.play_paced(3, 0) for each in clients))
            await clients[0].play_out()
            assert server.leftovers() == 5 * len(seats)

    with serving("site") as server:
        asyncio.run(play(server))
        wait_until(lambda: server.leftovers() == 0)
