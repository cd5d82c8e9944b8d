"""This process's open boards. Each is read twice a second, however many are watching it."""

import asyncio
import time
from collections.abc import Iterable
from typing import Protocol

from django.utils import translation

from dailies.models import Daily
from games.boards.audience import Audience
from leaderboards.boards.daily import OpenDailyBoard
from leaderboards.live.messages import Reading, View, Watch
from pyramid_web import background
from pyramid_web.background import in_database
from pyramid_web.sockets import Message

_ROUND_S = 2.5
"""Sending is spread over this long at most, so that it never holds up moves or pages."""
_REST_S = 0.5
_SLICE_S = 0.002
_PAUSE_S = 0.02


class Watcher(Protocol):
    watch: Watch
    language: str
    reading: Reading | None
    """The last that it was sent."""

    async def send_message(self, message: Message) -> None: ...


_watchers: dict[View, set[Watcher]] = {}
_readings: dict[View, Reading] = {}


def read(views: Iterable[View]) -> dict[View, Reading]:
    """Gives the same reading as before for a view whose board has not changed."""
    views = list(views)
    dailies = Daily.objects.select_related("deal", "state").in_bulk(view.daily_id for view in views)
    readings = {}
    for view in (view for view in views if view.daily_id in dailies):
        daily, last = dailies[view.daily_id], _readings.get(view)
        board = OpenDailyBoard(daily, Audience(None, view.accounts_only), view.order, view.attempts)
        is_same = last and last.ranking is board.whole and last.phase == daily.phase
        readings[view] = (
            last if last and is_same else Reading(daily, daily.phase, board.whole, board.tried)
        )
    return readings


async def add(watcher: Watcher, reading: Reading) -> None:
    _watchers.setdefault(watcher.watch.view, set()).add(watcher)
    await _send(watcher, reading)


def discard(watcher: Watcher) -> None:
    view = watcher.watch.view
    _watchers.get(view, set()).discard(watcher)
    if not _watchers.get(view):
        _watchers.pop(view, None)
        _readings.pop(view, None)


@background.service
async def _keep_reading() -> None:
    while True:
        await asyncio.sleep(_REST_S)
        if _watchers:
            readings = await in_database(read, list(_watchers))
            _readings.update((view, readings[view]) for view in readings.keys() & _watchers.keys())


@background.service
async def _keep_sending() -> None:
    while True:
        await asyncio.sleep(_REST_S / 2)
        await _send_gently([each for watchers in _watchers.values() for each in watchers])


async def _send_gently(watchers: list[Watcher]) -> None:
    """Works in short slices, and pauses for what the round can spare. Each gets the latest."""
    began = slice_began = time.monotonic()
    for done, watcher in enumerate(watchers, start=1):
        reading = _readings.get(watcher.watch.view)
        if reading and watcher.reading and reading.is_news_after(watcher.reading):
            await _send(watcher, reading)
        if (now := time.monotonic()) - slice_began > _SLICE_S:
            ahead_s = began + _ROUND_S * done / len(watchers) - now
            await asyncio.sleep(min(ahead_s, _PAUSE_S))
            slice_began = time.monotonic()


async def _send(watcher: Watcher, reading: Reading) -> None:
    watcher.reading = reading
    with translation.override(watcher.language):
        message = watcher.watch.message(reading)
    await watcher.send_message(message | {"watching": _count()})


def _count() -> int:
    return sum(map(len, _watchers.values()))
