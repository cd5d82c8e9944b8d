"""This checkout against another, in one run: `python -m benchmarks.against CHECKOUT`."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Sequence
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import Any

import click
import httpx

from benchmarks.rounds import allow_many_sockets, median_ratio, run
from testbed.load.clients import connected
from testbed.load.outside import Guest, Site, served
from testbed.server import ROOT

ON_THE_BOARD = 200
WINNERS = 300
RACERS = 500
PAGES = {"the home page": "/", "a board's page": "/leaderboards/daily/classic/today/"}
_GIVE_HISTORY = "from testbed.boards_fill import give_history; give_history(365)"

Figure = Callable[[Site], Coroutine[Any, Any, float]]


async def fill_board(site: Site) -> list[str]:
    """Gives its players' cookies."""
    async with httpx.AsyncHTTPTransport() as web:
        await Guest(web, site.server.url).get("dailies")  # Deals them all, as a live site has.
    seats = await site.daily_players(ON_THE_BOARD)
    async with connected(site.address, seats) as clients:
        await asyncio.gather(*(each.play_out(moves_left=1) for each in clients))
        for client in clients:
            await client.win()
    return [seat.cookie for seat in seats]


async def page_cpu_ms(path: str, cookies: dict[Site, list[str]], site: Site) -> float:
    """Each player on the board loads the page once."""
    async with httpx.AsyncClient(base_url=site.server.url, trust_env=False) as web:
        (await web.get(path)).raise_for_status()
        before = site.cpu_s()
        for cookie in cookies[site]:
            (await web.get(path, headers={"Cookie": cookie})).raise_for_status()
        return 1000 * (site.cpu_s() - before) / len(cookies[site])


async def wins_a_second(site: Site, *, with_history: bool = False) -> float:
    """All make their last move at once. A result is sent only once the board has it."""
    seats = await site.daily_players(WINNERS)
    if with_history:
        site.shell(_GIVE_HISTORY)
    async with connected(site.address, seats) as clients:
        await asyncio.gather(*(each.play_out(moves_left=1) for each in clients))
        before, began = _total(site), time.perf_counter()
        await asyncio.gather(*(each.win() for each in clients))
        rate = WINNERS / (time.perf_counter() - began)
    if (added := _total(site) - before) != WINNERS:
        raise SystemExit(f"The board got {added} of {WINNERS} wins.")
    return rate


async def moves_a_second(*sites: Site) -> list[float]:
    """Whole races, which the sites take turns to play a stretch of, so that drift slows both."""
    fields = await asyncio.gather(*(site.racers(RACERS) for site in sites))
    seconds = [0.0 for _ in sites]
    async with AsyncExitStack() as stack:
        clients = [
            await stack.enter_async_context(connected(site.address, seats))
            for site, seats in zip(sites, fields, strict=True)
        ]
        turns = list(enumerate(clients))
        for moves_left in range(70, -1, -10):
            for index, field in turns:
                began = time.perf_counter()
                await asyncio.gather(
                    *(each.play_out(moves_left) if moves_left else each.win() for each in field)
                )
                seconds[index] += time.perf_counter() - began
                await asyncio.sleep(0.5)  # Its last race messages are no part of the other's turn.
            turns.reverse()
    moves = [sum(len(seat.moves) for seat in seats) for seats in fields]
    return [count / taken for count, taken in zip(moves, seconds, strict=True)]


def _report(title: str, pairs: list[Sequence[float]]) -> None:
    figures = "; ".join(f"{ours:.1f} to {theirs:.1f}" for ours, theirs in pairs)
    ratio = median_ratio(ours / theirs for ours, theirs in pairs)
    print(f"{title}: {ratio}: {figures}")


def _total(site: Site) -> int:
    url = f"{site.server.url}/api/v1/leaderboards/daily/classic/today"
    total: int = httpx.get(url, trust_env=False).json()["total"]
    return total


@click.command()
@click.option("--sqlite", is_flag=True, help="Measure the default set-up instead.")
@click.option("--rounds", default=1, help="Of each ratio.")
@click.argument("checkout", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(("pages", "wins", "history", "moves")))
def main(sqlite: bool, rounds: int, checkout: Path, names: tuple[str, ...]) -> None:
    """Serve both, each on its own PostgreSQL and Redis. CHECKOUT needs its `make setup`."""
    allow_many_sockets()
    logging.getLogger("httpx").setLevel(logging.WARNING)

    times = range(rounds)

    def compare(title: str, of_this: Figure, base: Site, of_base: Figure) -> None:
        _report(title, [(run(partial(of_this, this)), run(partial(of_base, base))) for _ in times])

    with served(ROOT, sqlite=sqlite) as this, served(checkout, sqlite=sqlite) as other:
        cookies = {site: run(partial(fill_board, site)) for site in (this, other)}
        if "pages" in names or not names:
            for title, path in PAGES.items():
                cpu = partial(page_cpu_ms, path, cookies)
                compare(f"CPU ms for {title}", cpu, other, cpu)
        if "wins" in names or not names:
            compare("Wins a second", wins_a_second, other, wins_a_second)
        if "history" in names or not names:
            veterans = partial(wins_a_second, with_history=True)
            compare("Wins with a year's history, against none", veterans, this, wins_a_second)
        if "moves" in names or not names:
            _report("Moves a second", [run(partial(moves_a_second, this, other)) for _ in times])


if __name__ == "__main__":
    main()
