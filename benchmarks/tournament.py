"""One round of a full tournament, watched by as many again: `python -m benchmarks.tournament`.

Every racer and spectator holds the tournament's socket and the round's, as their pages do.
"""

import asyncio
import time
from contextlib import ExitStack

import click
import httpx

from benchmarks.rounds import allow_many_sockets, centile_ms, run, spread
from testbed.load.audience import watching
from testbed.load.clients import Client
from testbed.load.process import Measured, serving
from testbed.load.scratch import scratch_site
from testbed.load.seats import Seat

TARGET_MS = 100
_OPENING_MOVES = 3
_CLOSING_MOVES = 3


@click.command()
@click.option("--sqlite", is_flag=True, help="On SQLite, and not on PostgreSQL and Redis.")
@click.option("--racers", default=200, type=click.IntRange(2, 200))
@click.option("--spectators", default=200, type=click.IntRange(0))
@click.option("--pace", default=2.0, type=click.FloatRange(0.1), help="Moves a second, each.")
@click.option("--whole", is_flag=True, help="All ask for the whole race, as programs do.")
def main(sqlite: bool, racers: int, spectators: int, pace: float, whole: bool) -> None:
    """Everyone starts together, plays the same winning line, and so finishes together."""
    allow_many_sockets()
    with scratch_site(sqlite=sqlite), ExitStack() as stack:
        from testbed.load import lobby

        full = lobby.Lobby(racers)
        server = stack.enter_context(serving("site"))
        pages = full.cookies + [""] * spectators
        options = "" if whole else "?changes"
        audience = stack.enter_context(watching(server.address, full.code, pages, options))

        _begin_round(server, full.code, full.organiser_cookie)
        seats, starts_at = full.round()
        print(f"{racers} racers at {pace:g} moves a second, and {spectators} spectators")
        run(lambda: _play(server, seats, starts_at, 1 / pace))
        ended = time.time()
        each_kb = audience.bytes_read() / len(pages) / 1000
        print(f"  every page knew of the finish {time.time() - ended:.1f} s after the last result")
        print(f"  news: {each_kb / (ended - starts_at):.0f} kB a second for each page")


def _begin_round(server: Measured, code: str, cookie: str) -> None:
    with httpx.Client(base_url=f"http://{server.address}/api/v1/", trust_env=False) as web:
        web.cookies.set(*cookie.split("=", 1))
        web.headers["X-CSRFToken"] = web.get("session").json()["csrf_token"]
        web.post(f"tournaments/{code}/next-round").raise_for_status()


async def _play(server: Measured, seats: list[Seat], starts_at: float, interval_s: float) -> None:
    dealt: list[float] = []
    told: list[float] = []

    async def race(client: Client) -> list[float]:
        await client.open(server.address, is_echo=False)
        dealt.append(time.time() - starts_at)
        waits = await client.play_paced(len(client.seat.moves), interval_s)
        won = time.perf_counter()
        await client.expect("result")
        told.append(time.perf_counter() - won)
        return waits

    racing = asyncio.gather(*(race(Client(seat)) for seat in seats))
    await asyncio.sleep(starts_at - time.time())
    cpu = server.cpu_s()
    played = await racing
    busy = (server.cpu_s() - cpu) / (time.time() - starts_at)

    def acks(first: int, last: int | None) -> list[float]:
        return [wait for waits in played for wait in waits[first:last]]

    verdict = "under" if centile_ms(acks(0, None), 99) < TARGET_MS else "OVER"
    print(f"  ack: {spread(acks(0, None))}; p99 is {verdict} {TARGET_MS} ms")
    print(f"    first {_OPENING_MOVES} moves: {spread(acks(0, _OPENING_MOVES))}")
    print(f"    last {_CLOSING_MOVES} moves: {spread(acks(-_CLOSING_MOVES, None))}")
    print(f"  from the start to the cards: {spread(dealt)}")
    print(f"  from the winning ack to the result: {spread(told)}")
    print(f"  the server used {busy:.0%} of a core")


if __name__ == "__main__":
    main()
