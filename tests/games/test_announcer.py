"""How wins that follow one another share their transactions."""

import asyncio
from unittest.mock import patch

import pytest

from dailies.attempts import start_daily
from games import announcer, ending
from leaderboards.models import Result
from tests.support.factories import make_daily, make_guest, win

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def announce_in_turn(monkeypatch):
    """Announces waves of wins, each once the last was answered. Gives the transactions' sizes."""
    sizes = []

    def counted(game_ids, announce_together=ending.announce_together):
        sizes.append(len(game_ids))
        return announce_together(game_ids)

    async def trickle(games):
        waiting = []
        for game in games:
            waiting.append(asyncio.create_task(announcer.announce(game)))
            await asyncio.sleep(0.01)
        await asyncio.gather(*waiting)

    async def serve(waves):
        service = asyncio.create_task(announcer._announce_batches())
        async with asyncio.timeout(30):
            for wave in waves:
                await trickle(wave)
        service.cancel()

    def run(*counts):
        daily = make_daily()
        waves = [[start_daily(make_guest(), daily) for _ in range(count)] for count in counts]
        with patch.object(ending, "announce"):  # As a socket leaves them.
            for wave in waves:
                for game in wave:
                    win(game)
        monkeypatch.setattr(ending, "announce_together", counted)
        monkeypatch.setattr(announcer, "_has_work", asyncio.Event())
        asyncio.run(serve(waves))
        assert Result.objects.count() == sum(counts)
        return sizes

    return run


def test_a_lone_win_goes_at_once_and_its_followers_go_together(announce_in_turn, monkeypatch):
    monkeypatch.setattr(announcer, "_GATHERING_S", 3600)
    assert announce_in_turn(1, 10) == [1, 10]


def test_a_follower_that_nobody_joins_goes_alone(announce_in_turn):
    assert announce_in_turn(1, 1) == [1, 1]
