"""Simulated players, on real sockets."""

import asyncio
import itertools
import random
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import httpx
from pydantic_core import from_json
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from testbed.load.seats import Seat

_CONNECTING_AT_ONCE = 40


async def open_socket(url: str, cookie: str) -> ClientConnection:
    return await connect(
        url,
        additional_headers={"Cookie": cookie},
        proxy=None,
        compression=None,
        ping_interval=None,
        open_timeout=60,
    )


class Client:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.seq = 0
        self.race_messages = 0
        self.progress_waits: list[float] | None = None
        """If a list, it gets the seconds from each move to the race message that shows it."""
        self._unshown: deque[tuple[int, float]] = deque()
        self._move_count = 0
        self._epoch = 0
        self._sockets: list[ClientConnection] = []

    async def open(self, address: str, *, is_echo: bool) -> None:
        self._game = await self._connect(f"ws://{address}/ws/games/{self.seat.game_id}/")
        if not is_echo:
            state = await self.expect("state")
            self._epoch, self.seq = state["epoch"], len(state["moves"])
        if self.seat.race_code and not is_echo:
            race = await self._connect(f"ws://{address}/ws/races/{self.seat.race_code}/")
            self._watching = asyncio.create_task(self._watch(race))

    async def close(self) -> None:
        for each in self._sockets:
            await each.close()

    async def expect(self, kind: str) -> dict[str, Any]:
        message: dict[str, Any] = from_json(await self._game.recv(decode=False))
        if message["type"] != kind:
            raise RuntimeError(f"Expected {kind}, and got {message}.")
        return message

    async def move(self) -> float:
        """Play the next move, and give the seconds until its ack."""
        move = self.seat.moves[self.seq]
        self.seq += 1
        sent = time.perf_counter()
        if move != "x":
            self._move_count += 1
            if self.progress_waits is not None:
                self._unshown.append((self._move_count, sent))
        await self._game.send(
            f'{{"type":"move","seq":{self.seq},"move":"{move}","epoch":{self._epoch}}}'
        )
        await self.expect("ack")
        return time.perf_counter() - sent

    async def play_out(self, moves_left: int = 0) -> None:
        """Each move as soon as the last is acknowledged."""
        while self.seq < len(self.seat.moves) - moves_left:
            await self.move()

    async def win(self) -> None:
        await self.play_out()
        await self.expect("result")

    async def play_paced(self, moves: int, interval_s: float) -> list[float]:
        first = time.perf_counter() + random.uniform(0, interval_s)
        waits = []
        for number in range(moves):
            due = first + number * interval_s
            await asyncio.sleep(due - time.perf_counter())
            waits.append(await self.move())
        return waits

    async def ask_for_hint(self) -> None:
        await self.move()
        await self._game.send('{"type":"hint"}')
        await self.expect("hint")

    async def _connect(self, url: str) -> ClientConnection:
        self._sockets.append(await open_socket(url, self.seat.cookie))
        return self._sockets[-1]

    async def _watch(self, race: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while text := await race.recv(decode=False):
                self.race_messages += 1
                if self._unshown:
                    self._time_progress(from_json(text))

    def _time_progress(self, race: dict[str, Any]) -> None:
        """A racer's own progress travels in the message that the rivals get."""
        assert self.progress_waits is not None
        own = next(racer for racer in race["racers"] if racer["id"] == race["me"])
        while self._unshown and self._unshown[0][0] <= own["move_count"]:
            self.progress_waits.append(time.perf_counter() - self._unshown.popleft()[1])


@asynccontextmanager
async def connected(
    address: str, seats: list[Seat], *, is_echo: bool = False
) -> AsyncIterator[list[Client]]:
    clients = [Client(seat) for seat in seats]
    groups = [
        clients[at : at + _CONNECTING_AT_ONCE] for at in range(0, len(seats), _CONNECTING_AT_ONCE)
    ]
    for group in groups:
        await asyncio.gather(*(each.open(address, is_echo=is_echo) for each in group))
    await asyncio.sleep(2)  # The news of everyone's arrival is not part of what is measured.
    yield clients
    for group in groups:
        await asyncio.gather(*(each.close() for each in group))


async def keep_asking_hints(learners: list[Client], count: int, a_second: float) -> None:
    async def ask(learner: Client, turns: range) -> None:
        for turn in turns:
            await asyncio.sleep(start + turn / a_second - time.perf_counter())
            await learner.ask_for_hint()

    start = time.perf_counter()
    await asyncio.gather(
        *(ask(each, range(at, count, len(learners))) for at, each in enumerate(learners))
    )


async def keep_browsing(web: httpx.AsyncClient, count: int, a_second: float) -> None:
    async def browse(path: str, delay_s: float) -> None:
        await asyncio.sleep(delay_s)
        (await web.get(path)).raise_for_status()

    paths = itertools.cycle(
        f"/leaderboards/daily/classic/today/?by={by}" for by in ("time", "moves")
    )
    await asyncio.gather(*(browse(next(paths), turn / a_second) for turn in range(count)))
