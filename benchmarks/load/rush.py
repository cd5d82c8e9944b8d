"""Midnight: players start and win the daily while its board is open in many browsers."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import httpx
import psutil
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from benchmarks.rounds import centile_ms, median_ratio, run, spread
from leaderboards.storage import points
from testbed.load import stage
from testbed.load.clients import Client, connected, open_socket
from testbed.load.outside import Guest
from testbed.load.process import serving
from testbed.load.seats import Seat

BOARDS = 2000
A_SECOND = 10
"""Starts, and as many wins."""
SECONDS = 20
_LAST_MOVES = 10
_MOVE_EVERY_S = 0.5
_CONNECTING_AT_ONCE = 40
_TOTAL = re.compile(rb'"total":(\d+)')

Totals = list[tuple[float, int]]
"""When a board was told how long it is, and the length."""


def rush(rounds: int) -> None:
    viewers = stage.daily_players(BOARDS)

    def one_round() -> float:
        alone, watched = (_start_p95_ms(watching) for watching in ([], viewers))
        return watched / alone

    ratio = median_ratio(one_round() for _ in range(rounds))
    print(f"Starting the daily with {BOARDS} boards open, p95 against none: {ratio}")


def _start_p95_ms(viewers: list[Seat]) -> float:
    winners = stage.daily_players(A_SECOND * SECONDS, _LAST_MOVES)
    for daily_id in points.unscored().values_list("pk", flat=True):
        points.score(daily_id)  # A server would have kept up with the players staged so far.
    starts: list[float] = []
    acks: list[float] = []
    won_at: list[float] = []

    async def start(guest: Guest, delay_s: float) -> None:
        await asyncio.sleep(delay_s)
        token = await guest.token()
        began = time.perf_counter()
        await guest.post("games", token, mode="daily", variant="classic")
        starts.append(time.perf_counter() - began)

    async def win(client: Client, delay_s: float) -> None:
        await asyncio.sleep(delay_s)
        for _ in range(_LAST_MOVES):
            await asyncio.sleep(_MOVE_EVERY_S)
            sent = time.perf_counter()
            acks.append(await client.move())
        won_at.append(sent)
        await client.expect("result")

    async def measure() -> None:
        with serving("site") as server:
            async with (
                httpx.AsyncHTTPTransport() as web,
                _boards_open(server.address, viewers) as boards,
                connected(server.address, winners) as clients,
            ):
                guests = [Guest(web, f"http://{server.address}") for _ in range(len(clients) + 1)]
                await guests.pop().post("games", mode="daily", variant="classic")  # A warm-up.
                first_win_s, cpu = _LAST_MOVES * _MOVE_EVERY_S, server.cpu_s()
                psutil.cpu_times_percent()  # The next call measures from here.
                await asyncio.gather(
                    *(win(each, turn / A_SECOND) for turn, each in enumerate(clients)),
                    *(
                        start(each, first_win_s + turn / A_SECOND)
                        for turn, each in enumerate(guests)
                    ),
                )
                busy = (server.cpu_s() - cpu) / (first_win_s + SECONDS)
                stolen = getattr(psutil.cpu_times_percent(), "steal", 0)
                print(f"{len(viewers)} boards open, the server {busy:.0%} busy")
                print(f"  taken by the virtual machine's host: {stolen:.0f}% of the CPU")
                print(f"  start: {spread(starts)}\n  ack: {spread(acks)}")
                if boards:
                    while any(each[-1][1] < each[0][1] + len(clients) for each in boards):  # noqa: ASYNC110
                        await asyncio.sleep(0.2)
                    print(f"  a win on a board: {spread(_delays(boards, sorted(won_at)))}")

    run(measure)
    return centile_ms(starts, 95)


def _delays(boards: list[Totals], won_at: list[float]) -> list[float]:
    """From each winning move to each board that is long enough to hold it."""
    delays = []
    for totals in boards:
        at_first, shown = totals[0][1], 0
        for at, total in totals:
            delays += [at - won for won in won_at[shown : total - at_first]]
            shown = total - at_first
    return delays


@asynccontextmanager
async def _boards_open(address: str, viewers: list[Seat]) -> AsyncIterator[list[Totals]]:
    """As the page opens it. Each viewer is on the board, so each is sent rows of their own."""
    url = f"ws://{address}/ws/leaderboards/daily/classic/today/?parts"
    sockets: list[ClientConnection] = []
    boards: list[Totals] = []
    readers = []

    async def note(socket: ClientConnection, totals: Totals) -> None:
        total = _TOTAL.search(await socket.recv(decode=False))
        assert total is not None, "Every message of a board has its total."
        totals.append((time.perf_counter(), int(total[1])))

    async def keep_reading(socket: ClientConnection, totals: Totals) -> None:
        with suppress(ConnectionClosed):
            while True:
                await note(socket, totals)

    async def open_board(viewer: Seat) -> None:
        socket, totals = await open_socket(url, viewer.cookie), Totals()
        await note(socket, totals)
        sockets.append(socket)
        boards.append(totals)
        readers.append(asyncio.create_task(keep_reading(socket, totals)))

    for first in range(0, len(viewers), _CONNECTING_AT_ONCE):
        await asyncio.gather(*map(open_board, viewers[first : first + _CONNECTING_AT_ONCE]))
    yield boards
    await asyncio.gather(*(socket.close() for socket in sockets))
