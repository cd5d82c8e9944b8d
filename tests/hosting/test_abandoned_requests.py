import asyncio
from concurrent.futures import ThreadPoolExecutor

from pyramid_site.routing import _in_turn


def test_a_request_that_daphne_gives_up_on_still_cleans_up():
    """Django returns the database connection to its pool in the last lines of its handler."""

    async def scenario():
        began, may_end, ended = asyncio.Event(), asyncio.Event(), asyncio.Event()

        async def django(scope, receive, send):
            began.set()
            await may_end.wait()
            ended.set()

        request = asyncio.create_task(_in_turn(django)({}, None, None))
        await began.wait()
        request.cancel()
        await asyncio.wait([request])
        may_end.set()
        await asyncio.wait_for(ended.wait(), 5)
        return request.cancelled()

    with ThreadPoolExecutor(1) as thread:  # Playwright may be running a loop on this one.
        assert thread.submit(asyncio.run, scenario()).result()
