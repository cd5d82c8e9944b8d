"""What the month of a club of 500 costs, beside the page of a daily's board.

    python -m benchmarks.clubs sqlite
    python -m benchmarks.clubs postgresql

Every member has played every day. One Daphne is asked for each page in turn, so that whatever else
the machine is doing slows all alike. The exit status is 1 if a month costs more than the board. The
first reading after a change, which pays for everyone, is shown but not held to that.
"""

import argparse
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import httpx

from testbed.server import Server, run_command
from testbed.services import Postgres

MEMBERS = 500
WARM_UPS = 3
BOARD = "A daily's board"
TARGETS = ("This month", "Last month, whole", "This month, all of it as JSON")

_FILL = """
from django.conf import settings
from testbed.club_fill import prepare_benchmark
print(settings.SESSION_COOKIE_NAME, *prepare_benchmark({members}, late={late}))
"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("database", choices=("sqlite", "postgresql"))
    parser.add_argument("--rounds", type=int, default=60)
    options = parser.parse_args()
    with ExitStack() as running:
        owner, *late = _members(options.database, running, late=10)
        club = f"/clubs/{owner.get('/api/v1/clubs').json()['rows'][0]['id']}/"
        last_month = datetime.now(UTC).replace(day=1) - timedelta(days=1)
        month = f"{club}table/month/"
        pages = {
            BOARD: "/leaderboards/daily/classic/today/",
            TARGETS[0]: month,
            TARGETS[1]: f"{club}table/{last_month:%Y-%m}/",
            TARGETS[2]: f"/api/v1{month.removesuffix('/')}",
            "This week": f"{club}table/week/",
            "Today": club,
            "Home": "/",
        }
        timings: dict[str, list[float]] = {name: [] for name in pages}
        once = {"This month, with nothing stored": [_ms(owner, month)]}
        for _ in range(WARM_UPS + options.rounds):
            for name, path in pages.items():
                timings[name].append(_ms(owner, path))
        timings = {name: taken[WARM_UPS:] for name, taken in timings.items()} | once
        timings["This month, first after a game"] = [_after_game(m, owner, month) for m in late]

    medians = {name: statistics.median(taken) for name, taken in timings.items()}
    print(f"| {options.database} | Median ms | Times the board |\n|---|--:|--:|")
    for name, median in medians.items():
        print(f"| {name} | {median:.1f} | {median / medians[BOARD]:.2f} |")
    missed = any(medians[name] > medians[BOARD] for name in TARGETS)
    print(f"\nA month, once read, costs no more than the board: {'missed' if missed else 'met'}.")
    return missed


def _members(database: str, running: ExitStack, late: int) -> list[httpx.Client]:
    """Signed in to a running site: the owner, and those who have yet to play today."""
    settings = {"PYRAMID_DATA_DIR": running.enter_context(tempfile.TemporaryDirectory())}
    if database == "postgresql":
        postgres = Postgres()
        running.callback(postgres.remove)
        settings["DATABASE_URL"] = postgres.start().new_database()
    for command in (["migrate"], ["shell", "-v0", "-c", _FILL.format(members=MEMBERS, late=late)]):
        done = run_command("manage", *command, **settings)
        if done.returncode:
            raise SystemExit(done.stderr)
    server = Server(**settings)
    running.callback(server.stop)
    url, (cookie, *keys) = server.start().url, done.stdout.split()
    clients = (httpx.Client(base_url=url, cookies={cookie: key}, trust_env=False) for key in keys)
    return [running.enter_context(client) for client in clients]


def _after_game(member: httpx.Client, reader: httpx.Client, path: str) -> float:
    """A first attempt enlarges the field, and so changes everybody's points for the day."""
    headers = {"X-CSRFToken": member.get("/api/v1/session").json()["csrf_token"]}
    wanted = {"mode": "daily", "variant": "classic"}
    member.post("/api/v1/games", json=wanted, headers=headers).raise_for_status()
    return _ms(reader, path)


def _ms(client: httpx.Client, path: str) -> float:
    began = time.perf_counter()
    client.get(path, timeout=60).raise_for_status()
    return 1000 * (time.perf_counter() - began)


if __name__ == "__main__":
    sys.exit(main())
