"""Open pages of a tournament, in a process of their own so as not to delay the players."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.connection import Connection

from testbed.load.clients import open_socket

_RACE = re.compile(rb'"race":"(\w+)"')
_FINISHED = b'"phase":"finished"'
_CONNECTING_AT_ONCE = 40


class Audience:
    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe

    def bytes_read(self) -> int:
        """Waits until every page has been told that the race and the tournament have finished."""
        total: int = self._pipe.recv()
        return total


@contextmanager
def watching(address: str, code: str, cookies: list[str], options: str) -> Iterator[Audience]:
    """A page for each cookie, which follows a tournament of one round into that round's race."""
    context = get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_main, args=(theirs, address, code, cookies, options))
    process.start()
    theirs.close()
    try:
        ours.recv()
        yield Audience(ours)
    finally:
        process.kill()
        process.join()


def _main(pipe: Connection, address: str, code: str, cookies: list[str], options: str) -> None:
    async def follow_race(race: str, cookie: str) -> int:
        socket, size = await open_socket(f"ws://{address}/ws/races/{race}/{options}", cookie), 0
        while _FINISHED not in (text := await socket.recv(decode=False)):
            size += len(text)
        return size + len(text)

    async def page(cookie: str, door: asyncio.Semaphore, seated: asyncio.Barrier) -> int:
        async with door:
            socket = await open_socket(f"ws://{address}/ws/tournaments/{code}/", cookie)
            await socket.recv()
        if not await seated.wait():
            pipe.send("seated")
        following, size = None, 0
        while _FINISHED not in (text := await socket.recv(decode=False)):
            size += len(text)
            if not following and (race := _RACE.search(text)):
                following = asyncio.create_task(follow_race(race[1].decode(), cookie))
        assert following, "The tournament finished without a round."
        return size + len(text) + await following

    async def all_pages() -> None:
        door, seated = asyncio.Semaphore(_CONNECTING_AT_ONCE), asyncio.Barrier(len(cookies))
        pipe.send(sum(await asyncio.gather(*(page(each, door, seated) for each in cookies))))

    asyncio.run(all_pages())
