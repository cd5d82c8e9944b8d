"""Any checkout's site, served and staged as a user would, so that two versions can be compared."""

import asyncio
import json
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import httpx
import psutil

from testbed.load.seats import LOOK_THROUGH_THE_STOCK, RACERS, Seat
from testbed.server import Server, product_environment
from testbed.services import started_services

_LINES = """
import json
from games.models import Game
print(json.dumps(dict(Game.objects.filter(status="active").values_list("pk", "deal__line"))))
"""


class Guest:
    """One browser's cookies, over connections that all guests share."""

    def __init__(self, web: httpx.AsyncHTTPTransport, url: str) -> None:
        self._client = httpx.AsyncClient(transport=web, base_url=url, trust_env=False, timeout=120)

    @property
    def cookie(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self._client.cookies.items())

    async def get(self, route: str) -> Any:
        return (await self._client.get(f"/api/v1/{route}")).raise_for_status().json()

    async def token(self) -> str:
        token: str = (await self.get("session"))["csrf_token"]
        return token

    async def post(self, route: str, token: str = "", **body: object) -> Any:
        headers = {"X-CSRFToken": token or await self.token()}
        answer = await self._client.post(f"/api/v1/{route}", json=body, headers=headers)
        return answer.raise_for_status().json()


class Site:
    def __init__(self, checkout: Path, settings: dict[str, str]) -> None:
        self._checkout, self._settings = checkout, settings
        self._command = [checkout / ".venv/bin/pyramid-arena"]
        self.server = Server(command=self._command, **settings)
        self.address = f"127.0.0.1:{self.server.port}"

    def cpu_s(self) -> float:
        times = psutil.Process(self.server.process.pid).cpu_times()
        return times.user + times.system

    def shell(self, script: str) -> str:
        return subprocess.check_output(
            [*self._command, "manage", "shell", "-v0", "-c", script],
            cwd=self._checkout,
            env=product_environment(**self._settings),
            text=True,
        )

    async def daily_players(self, count: int) -> list[Seat]:
        """New guests, each with a first attempt at today's daily."""
        async with httpx.AsyncHTTPTransport() as web:
            guests = [Guest(web, self.server.url) for _ in range(count)]
            games = [await each.post("games", mode="daily", variant="classic") for each in guests]
        lines = json.loads(self.shell(_LINES))
        return [
            Seat(guest.cookie, game["id"], None, lines[game["id"]].split())
            for guest, game in zip(guests, games, strict=True)
        ]

    async def racers(self, count: int) -> list[Seat]:
        """As `stage.racers` gives them, in races that have begun."""
        seated = []
        async with httpx.AsyncHTTPTransport() as web:
            for _ in range(count // RACERS):
                host, *others = (Guest(web, self.server.url) for _ in range(RACERS))
                code = (await host.post("races", variant="classic"))["code"]
                for guest in others:
                    await guest.post(f"races/{code}/join")
                await host.post(f"races/{code}/start")
                seated += [(guest, code) for guest in (host, *others)]
            games = [(await guest.get(f"races/{code}"))["game"] for guest, code in seated]
            while (await host.get(f"races/{code}"))["phase"] != "running":  # noqa: ASYNC110
                await asyncio.sleep(0.5)
        lines = json.loads(self.shell(_LINES))
        return [
            Seat(guest.cookie, game, code, LOOK_THROUGH_THE_STOCK + lines[game].split())
            for (guest, code), game in zip(seated, games, strict=True)
        ]


@contextmanager
def served(checkout: Path, *, sqlite: bool) -> Iterator[Site]:
    """On an empty database of its own. The checkout needs its `.venv`."""
    with ExitStack() as stack:
        settings = {"PYRAMID_DATA_DIR": stack.enter_context(tempfile.TemporaryDirectory())}
        if not sqlite:
            settings |= stack.enter_context(started_services())
        site = Site(checkout, settings)
        stack.callback(site.server.stop)
        site.server.start(checkout)
        yield site
