"""Practice with no signal, what a browser keeps for it, and pages left open over an upgrade."""

import json
import re
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from games.models import Game
from offline.reserve import HELD, first_deals
from pyramid_engine.layout import Layout
from pyramid_engine.variants import CLASSIC, VARIANTS
from testbed.waiting import wait_until
from tests.browser.preferences import choose
from tests.browser.table_driver import TableDriver, TouchDriver
from tests.browser.test_dead_ends import FATAL, OPENING, SEED, WARNING
from tests.support.browser import PHONE, WITH_WORKER
from tests.support.factories import make_daily

KEPT = """async () => {
    const kept = {};
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of await cache.keys()) {
            kept[request.url.slice(origin.length)] = await (await cache.match(request))?.text();
        }
    }
    return kept;
}"""
IS_SETTLED = """async (mark) => {
    const { active, installing } = await navigator.serviceWorker.ready;
    return !installing && active.state === "activated" && active.scriptURL.includes(mark);
}"""


def wait_for_worker(page, mark=""):
    wait_until(lambda: page.evaluate(IS_SETTLED, mark), "the worker to take over", timeout=90)


def lose_signal(page, server):
    """The browser's ordinary cache is emptied too, or it could hide a file that was not kept."""
    server.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def forgive_lost_requests(page):
    page.errors[:] = [each for each in page.errors if not re.search("net::ERR|50[23]", each)]


class BadGateway(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(502)


@contextmanager
def proxy_with_no_site(port):
    with ThreadingHTTPServer(("127.0.0.1", port), BadGateway) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield
        proxy.shutdown()


def link_that_hangs(port):
    return socket.create_server(("127.0.0.1", port))


def test_a_game_is_won_after_a_reload_with_the_server_stopped(start_server, new_page):
    make_daily()
    server = start_server()
    page = new_page(**PHONE, **WITH_WORKER, base_url=server.url)
    page.goto("/")
    wait_for_worker(page)
    table = TouchDriver(page).open_new_game(mode="daily", variant="classic")
    ranked, ranked_address = Game.objects.get(), page.url
    page.goto("/account/")
    page.goto(ranked_address)
    table.wait_until_dealt()

    kept = page.evaluate(KEPT)
    assert {each for each in kept if not each.startswith("/static/")} == {
        "/offline/",
        "/offline/play/",
    }
    for private in ranked.player.name, str(ranked.pk), json.dumps(ranked.deal.cards.split()):
        assert private not in "".join(kept.values())

    lose_signal(page, server)
    missing = []
    page.context.on("requestfailed", lambda request: missing.append(request.url))
    page.reload()
    expect(page.get_by_text("No connection")).to_be_visible()
    expect(page.get_by_text("its clock runs on")).to_be_visible()
    expect(page.get_by_text("These games stay on this device.")).to_be_visible()
    page.locator("[data-variant=single]").get_by_role("link", name="Play").tap()
    deal = first_deals("single")[0]
    line = deal.line.split()
    table.wait_until_dealt().play([*line[:5], "u", line[4]])
    expect(table.part("par")).to_contain_text(f"Par {len(line)}")

    reopened = page.context.new_page()
    page.close()
    reopened.goto("/")
    reopened.get_by_role("link", name="Resume").tap()
    table = TouchDriver(reopened).wait_until_dealt()
    table.play(line[5:])
    table.wait_for_status("won")
    expect(table.part("against-par")).to_contain_text("Gold · 1 over par")

    for variant in VARIANTS:
        reopened.goto(f"/offline/play/?variant={variant}")
        cards = first_deals(variant)[variant == "single"].cards.split()
        last = VARIANTS[variant].pyramid_size - 1
        expect(table.wait_until_dealt().place(last)).to_have_attribute("data-card", cards[last])
    assert [address for address in missing if "/static/" in address] == []

    for trouble in proxy_with_no_site, link_that_hangs:
        with trouble(server.port):
            reopened.goto(f"/leaderboards/?{trouble.__name__}")
            expect(reopened.get_by_role("heading", name="Offline practice")).to_be_visible()

    server.start()
    reopened.get_by_role("link", name="Back to the site").tap()
    expect(reopened.get_by_role("navigation").first).to_be_visible()
    reopened.goto("/offline/")
    expect(reopened.get_by_text(f"{HELD} new deals")).to_have_count(len(VARIANTS))
    assert Game.objects.count() == 1
    forgive_lost_requests(page)


@pytest.mark.operations
def test_pages_follow_an_upgrade_and_the_players_choices(start_server, new_page, tmp_path):
    server = start_server()
    page = new_page(**WITH_WORKER, base_url=server.url)
    table = TableDriver(page).open_deal("classic", SEED)
    table.play(OPENING)
    table.wait_until_saved()
    wait_for_worker(page)
    reading, typing, returning = (page.context.new_page() for _ in range(3))
    reading.goto("/about/")
    typing.goto("/account/signup/")
    typing.locator("#main [name=username]").fill("Ada")
    returning.goto("/about/")
    returning.goto("about:blank")
    old = page.request.get("/release").text()

    server.stop()
    (tmp_path / "static").mkdir()
    (tmp_path / "static" / "news.txt").write_text("A file that the old release lacked.")
    (tmp_path / "upgraded.py").write_text(
        f"from pyramid_site.settings import *\nSTATICFILES_DIRS = [{str(tmp_path / 'static')!r}]\n"
    )
    server.settings |= {"PYTHONPATH": tmp_path, "DJANGO_SETTINGS_MODULE": "upgraded"}
    new = server.start().health().headers["Pyramid-Release"]
    assert new != old

    returning.go_back()
    for tab in typing, reading:
        tab.evaluate("void pyramidModules['site/js/api.js'].api('session')")
    for tab in page, reading, returning:
        expect(tab.locator(f'script[src="/static/{new}/site/js/site.js"]')).to_be_attached()
    expect(table.wait_until_dealt().counter).to_have_text(str(len(OPENING)))
    expect(typing.locator("#main [name=username]")).to_have_value("Ada")
    for tab in page, typing, returning:
        tab.close()

    reading.locator(".site-footer").get_by_role("button", name="Deutsch").click()
    expect(reading.locator("html")).to_have_attribute("lang", "de")
    choose(reading, theme="dark", print="large")
    wait_for_worker(reading, f"language=de&release={new}")
    assert [each for each in reading.evaluate(KEPT) if old in each] == []
    lose_signal(reading, server)
    reading.reload()
    reading.locator("[data-variant=classic] a").click()
    expect(TableDriver(reading).wait_until_dealt().part("pass")).to_contain_text("1 von 3")
    expect(reading.locator("html[lang=de][data-theme=dark][data-print=large]")).to_be_attached()
    forgive_lost_requests(page)


def test_with_no_worker_the_table_still_warns_restarts_and_deals(page):
    page.add_init_script("delete Navigator.prototype.serviceWorker")  # As on plain HTTP.
    page.goto("/practice/")
    expect(page.locator("#offline-practice")).to_be_hidden()
    deal = {"deck": Layout.from_seed(CLASSIC, SEED).names()}
    saved = {"id": 1, "deal": deal, "moves": OPENING, "status": "active", "elapsedMs": 0}
    page.evaluate(
        "(game) => { localStorage['pyramid.offline.game.classic'] = game }", json.dumps(saved)
    )
    page.reload()
    page.get_by_role("link", name="Play offline").click()
    page.get_by_role("link", name="Resume").click()
    table = TableDriver(page).wait_until_dealt()
    table.play([FATAL])
    expect(table.part("banner")).to_contain_text(WARNING)

    for key, answer, cards in (
        ("r", "Restart", deal["deck"]),
        ("n", "New deal", first_deals("classic")[0].cards.split()),
    ):
        table.play("d")
        page.keyboard.press(key)
        with page.expect_navigation():
            page.get_by_role("alertdialog").get_by_role("button", name=answer).click()
        expect(table.wait_until_dealt().counter).to_have_text("0")
        expect(table.place(27)).to_have_attribute("data-card", cards[27])
