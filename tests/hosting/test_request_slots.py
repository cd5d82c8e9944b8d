"""Requests run a few at a time, and no wait for the solver holds a turn."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
from django.core import signals

from pyramid_site.pages_handler import PagesHandler
from pyramid_web.request_slots import SLOTS
from testbed.waiting import wait_until
from tests.support.factories import make_daily

TOKEN = {"Authorization": "Bearer sesame"}


def test_a_request_that_daphne_gives_up_on_still_cleans_up(db):
    """The database connection goes back to its pool when a request finishes."""
    began, may_end, ended = (threading.Event() for _ in range(3))

    def start(**_):
        began.set()
        may_end.wait()

    def finish(**_):
        ended.set()

    async def receive():
        return {"type": "http.request"}

    async def scenario():
        scope = {"type": "http", "method": "GET", "path": "/robots.txt", "headers": []}
        request = asyncio.create_task(PagesHandler().handle(scope, receive, None))
        await asyncio.to_thread(began.wait)
        request.cancel()
        await asyncio.wait([request])
        may_end.set()
        return request.cancelled() and await asyncio.to_thread(ended.wait, 30)

    signals.request_started.connect(start)
    signals.request_finished.connect(finish)
    with ThreadPoolExecutor(1) as thread:  # Playwright may be running a loop on this one.
        assert thread.submit(asyncio.run, scenario()).result()


def test_a_greedy_guest_holds_up_no_page_no_daily_and_nobodys_deal(start_server, new_visitor):
    make_daily()
    server = start_server(PYRAMID_METRICS_TOKEN="sesame")
    greedy, other = new_visitor(server), new_visitor(server)
    greedy.start_game(winnable=True)
    (worker,) = psutil.Process(server.process.pid).children()
    worker.suspend()  # As good as a deal that takes it minutes.

    def waiting():
        text = httpx.get(f"{server.url}/metrics", headers=TOKEN, trust_env=False).text
        return f'pyramid_solver_queue{{priority="deal"}} {SLOTS + 3}.0' in text

    with ThreadPoolExecutor(SLOTS + 4) as tabs:
        try:
            deals = [tabs.submit(greedy.start_game, winnable=True) for _ in range(SLOTS + 4)]
            wait_until(waiting, "the guest's deals to queue up")
            assert other.http.get(server.url).status_code == 200
            other.open_game(other.start_game("daily")).play("d")
            other.start_game(winnable=True)
            assert not any(deal.done() for deal in deals)
        finally:
            worker.resume()
    assert len({deal.result() for deal in deals}) == len(deals)
