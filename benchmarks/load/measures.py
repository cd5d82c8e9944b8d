"""The measurements. Each prints its own lines."""

import asyncio
import gc
import statistics
import time
from collections.abc import Awaitable, Callable
from unittest.mock import patch

import httpx

from games import ending
from testbed.load import stage
from testbed.load.clients import Client, connected, keep_asking_hints, keep_browsing
from testbed.load.process import serving

PLAYERS = 500
FEW = 200
MANY = 2000
HINTS_A_SECOND = 4
PAGES_A_SECOND = 4
PACED_S = 20
TIME_LIMIT_S = 300


def _run(measure: Callable[[], Awaitable[float]]) -> float:
    async def bounded() -> float:
        return await asyncio.wait_for(measure(), TIME_LIMIT_S)

    # A pause of the players' own collector would be counted against the server.
    gc.disable()
    try:
        return asyncio.run(bounded())
    finally:
        gc.enable()


def _median_of_rounds(rounds: int, ratio: Callable[[], float]) -> str:
    """A shared machine's speed drifts, so each round measures both sides of its ratio."""
    ratios = sorted(ratio() for _ in range(rounds))
    return f"{statistics.median(ratios):.2f} times ({ratios[0]:.2f} to {ratios[-1]:.2f})"


def _spread(waits_s: list[float]) -> str:
    waits = [1000 * wait for wait in waits_s]
    centiles = statistics.quantiles(waits, n=100)
    return f"median {centiles[49]:.0f} ms, p99 {centiles[98]:.0f} ms, worst {max(waits):.0f} ms"


def throughput() -> None:
    """Whole games, flat out, up to the last result; against the same messages merely echoed."""

    async def measure(kind: str, seats: list[stage.Seat]) -> float:
        moves = sum(len(seat.moves) for seat in seats)

        async def play(client: Client) -> None:
            await client.play_out()
            if kind == "site":
                await client.expect("result")

        with serving(kind) as server:
            async with connected(server.address, seats, is_echo=kind == "echo") as clients:
                start, cpu = time.perf_counter(), server.cpu_s()
                await asyncio.gather(*map(play, clients))
                rate = moves / (time.perf_counter() - start)
                print(
                    f"{kind}: {rate:.0f} moves a second, "
                    f"{(server.cpu_s() - cpu) / moves * 1e6:.0f} µs of CPU each, "
                    f"{sum(each.race_messages for each in clients)} race messages for {moves} moves"
                )
        return rate

    def one_round() -> float:
        seats = stage.racers(PLAYERS)
        echo = _run(lambda: measure("echo", seats))
        return _run(lambda: measure("site", seats)) / echo

    print(f"Throughput against the echo baseline: {_median_of_rounds(5, one_round)}")


def latency() -> None:
    stage.fill_todays_board(200)
    seats, learning = stage.racers(PLAYERS), stage.learners(10)

    async def report(label: str, clients: list[Client], *others: Awaitable[None]) -> None:
        progress: list[float] = []
        for each in clients[::5]:  # Reading every race message would slow the players themselves.
            each.progress_waits = progress
        beside = asyncio.gather(*others)
        played = await asyncio.gather(*(each.play_paced(PACED_S, 1) for each in clients))
        await beside
        print(f"{PLAYERS} players at a move a second, {label}")
        print(f"  ack: {_spread([wait for each in played for wait in each])}")
        print(f"  race progress: {_spread(progress)}")

    async def measure() -> float:
        with serving("site") as server:
            async with (
                connected(server.address, learning) as learners,
                httpx.AsyncClient(
                    base_url=f"http://{server.address}",
                    headers={"Cookie": seats[0].cookie},
                    trust_env=False,
                    timeout=30,
                ) as web,
                connected(server.address, seats) as clients,
            ):
                await learners[0].ask_for_hint()  # Starts a solver worker.
                await keep_browsing(web, 1, 1)
                await report("alone", clients)
                await report(
                    f"with {HINTS_A_SECOND} hints and {PAGES_A_SECOND} board pages a second",
                    clients,
                    keep_asking_hints(learners, HINTS_A_SECOND * PACED_S, HINTS_A_SECOND),
                    keep_browsing(web, PAGES_A_SECOND * PACED_S, PAGES_A_SECOND),
                )
        return 0

    _run(measure)


def memory() -> None:
    warm_up, seats = stage.racers(40), stage.racers(MANY)

    async def measure() -> float:
        with serving("site") as server:
            async with connected(server.address, warm_up) as clients:
                await asyncio.gather(*(each.play_out() for each in clients))
            before = server.resident_kb()
            async with connected(server.address, seats) as clients:
                await asyncio.gather(*(each.play_paced(50, 0) for each in clients))
                each_kb = (server.resident_kb() - before) / MANY
                held = server.leftovers()
            await asyncio.sleep(3)
            print(
                f"Memory: {each_kb:.0f} kB for each of {MANY} games, 50 moves in, with its race "
                f"socket, over {before / 1000:.0f} MB. Sockets and games in memory: {held} while "
                f"open, {server.leftovers()} after"
            )
        return 0

    _run(measure)


def scaling() -> None:
    a_second = 200

    def cpu_a_move(players: int) -> float:
        seats = stage.racers(players)

        async def measure() -> float:
            moves, interval_s = PACED_S * a_second // players, players / a_second
            with serving("site") as server:
                async with connected(server.address, seats) as clients:
                    cpu = server.cpu_s()
                    await asyncio.gather(*(each.play_paced(moves, interval_s) for each in clients))
                    return (server.cpu_s() - cpu) / (moves * players) * 1e6

        return _run(measure)

    def one_round() -> float:
        few, many = cpu_a_move(FEW), cpu_a_move(MANY)
        print(f"CPU a move: {few:.0f} µs with {FEW} players, {many:.0f} µs with {MANY}")
        return many / few

    print(f"At {a_second} moves a second, {MANY} against {FEW}: {_median_of_rounds(3, one_round)}")


def wins() -> None:
    """Boards are written under one lock, so more processes cannot raise this figure."""
    stage.fill_todays_board(1000)
    with patch.object(ending, "announce") as held_back:
        stage.fill_todays_board(200)
    start = time.perf_counter()
    for call in held_back.call_args_list:
        ending.announce(*call.args)
    print(f"Daily wins put on the boards: {200 / (time.perf_counter() - start):.0f} a second")
