"""The measurements. Each prints its own lines."""

import asyncio
import time
from collections.abc import Awaitable

import httpx

from benchmarks.rounds import median_ratio, run, spread
from testbed.load import stage
from testbed.load.clients import Client, connected, keep_asking_hints, keep_browsing
from testbed.load.process import serving
from testbed.load.seats import Seat

PLAYERS = 500
FEW = 200
MANY = 2000
HINTS_A_SECOND = 4
PAGES_A_SECOND = 4
PACED_S = 10


def throughput(rounds: int) -> None:
    """Whole games, flat out, up to the last result; against the same messages merely echoed."""

    async def measure(kind: str, seats: list[Seat]) -> float:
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
        echo = run(lambda: measure("echo", seats))
        return run(lambda: measure("site", seats)) / echo

    ratio = median_ratio(one_round() for _ in range(rounds))
    print(f"Throughput against the echo baseline: {ratio}")


def latency(_rounds: int) -> None:
    stage.daily_players(200)
    seats, learning = stage.racers(PLAYERS), stage.learners(10)

    async def report(label: str, clients: list[Client], *others: Awaitable[None]) -> None:
        progress: list[float] = []
        for each in clients[::5]:  # Reading every race message would slow the players themselves.
            each.progress_waits = progress
        beside = asyncio.gather(*others)
        played = await asyncio.gather(*(each.play_paced(PACED_S, 1) for each in clients))
        await beside
        print(f"{PLAYERS} players at a move a second, {label}")
        print(f"  ack: {spread([wait for each in played for wait in each])}")
        print(f"  race progress: {spread(progress)}")

    async def measure() -> None:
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

    run(measure)


def memory(_rounds: int) -> None:
    warm_up, seats = stage.racers(40), stage.racers(MANY)

    async def measure() -> None:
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

    run(measure)


def scaling(rounds: int) -> None:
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

        return run(measure)

    def one_round() -> float:
        few, many = cpu_a_move(FEW), cpu_a_move(MANY)
        print(f"CPU a move: {few:.0f} µs with {FEW} players, {many:.0f} µs with {MANY}")
        return many / few

    ratio = median_ratio(one_round() for _ in range(rounds))
    print(f"At {a_second} moves a second, {MANY} against {FEW}: {ratio}")
