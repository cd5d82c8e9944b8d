"""How long board pages take with a million results, and with a tenth of that.

    python -m benchmarks.boards sqlite
    python -m benchmarks.boards postgresql

It fills two scratch databases, serves each with Daphne and asks them in turn, so that whatever else
the machine is doing slows both alike. The exit status is 1 if a target is missed.
"""

import argparse
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack

import httpx

from testbed.server import Server, run_command
from testbed.services import Postgres

MOST_MS = 100
MOST_RATIO = 3
WARM_UPS = 3

_DAILY = "/leaderboards/daily/classic/today/"
TARGETS = {
    "Daily, by time": _DAILY,
    "Daily, by moves": f"{_DAILY}?by=moves",
    "All time": "/leaderboards/points/all/",
}
OTHERS = {
    "Daily, the viewer's page": f"{_DAILY}?page=me",
    "Daily, best attempts": f"{_DAILY}?attempts=best",
    "Daily, followed players": f"{_DAILY}?among=following",
    "Daily, JSON": "/api/v1/leaderboards/daily/classic/today",
    "All time, JSON": "/api/v1/leaderboards/points/all",
    "Streaks": "/leaderboards/streaks/",
    "The admin's dashboard": "/admin/",
    "The admin's queue": "/admin/moderation/report/",
}
_FILL = """
from django.conf import settings
from django.test import Client
from testbed.boards_fill import fill
client = Client()
viewer = fill({results})
viewer.is_staff = viewer.is_moderator = True
viewer.save()
client.force_login(viewer)
print(settings.SESSION_COOKIE_NAME, client.session.session_key)
"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("database", choices=("sqlite", "postgresql"))
    parser.add_argument("--results", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=40)
    options = parser.parse_args()
    with ExitStack() as running:
        postgres = None
        if options.database == "postgresql":
            postgres = Postgres()
            running.callback(postgres.remove)
            postgres.start()
        sizes = (options.results // 10, options.results)
        clients = [_site(size, postgres, running) for size in sizes]
        print(
            f"\n| {options.database}, median ms | {sizes[0]:,} | {sizes[1]:,} | Slowest | Ratio |"
        )
        print("|---|--:|--:|--:|--:|")
        missed = []
        for name, path in (TARGETS | OTHERS).items():
            small, large = _timings(clients, path, options.rounds)
            tenth, whole = statistics.median(small), statistics.median(large)
            print(
                f"| {name} | {tenth:.0f} | {whole:.0f} | {max(large):.0f} | {whole / tenth:.2f} |"
            )
            if name in TARGETS and (whole >= MOST_MS or whole > MOST_RATIO * tenth):
                missed.append(name)
    print(f"\nUnder {MOST_MS} ms, and at most {MOST_RATIO} times the tenth:", end=" ")
    print(f"missed by {'; '.join(missed)}." if missed else f"met by {'; '.join(TARGETS)}.")
    return bool(missed)


def _site(results: int, postgres: Postgres | None, running: ExitStack) -> httpx.Client:
    """A client that is signed in to a running site with this many results."""
    settings = {"PYRAMID_DATA_DIR": running.enter_context(tempfile.TemporaryDirectory())}
    if postgres:
        settings["DATABASE_URL"] = postgres.new_database()
    began = time.monotonic()
    for command in (["migrate"], ["shell", "-v0", "-c", _FILL.format(results=results)]):
        done = run_command("manage", *command, **settings)
        if done.returncode:
            raise SystemExit(done.stderr)
    print(f"Filled {results:,} results in {time.monotonic() - began:.0f} s.", flush=True)
    server = Server(**settings)
    running.callback(server.stop)
    name, key = done.stdout.split()
    cookies = {name: key}
    client = httpx.Client(base_url=server.start().url, cookies=cookies, trust_env=False, timeout=60)
    running.enter_context(client)
    board = client.get(OTHERS["Daily, JSON"]).json()
    if board["total"] != results // 10 or board["me"] is None:
        raise SystemExit(f"The board is not as it was filled: {board['total']}, {board['me']}.")
    return client


def _timings(clients: list[httpx.Client], path: str, rounds: int) -> list[list[float]]:
    timings: list[list[float]] = [[] for _ in clients]
    for _ in range(WARM_UPS + rounds):
        for client, taken in zip(clients, timings, strict=True):
            began = time.perf_counter()
            client.get(path).raise_for_status()
            taken.append(1000 * (time.perf_counter() - began))
    return [taken[WARM_UPS:] for taken in timings]


if __name__ == "__main__":
    sys.exit(main())
