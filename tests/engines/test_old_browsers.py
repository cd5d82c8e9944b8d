"""Chromium with what is new taken away stands in for the oldest browsers, and for older ones."""

import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.table_driver import TouchDriver
from tests.support.browser import ANIMATED, PHONE
from tests.support.factories import make_daily

pytestmark = pytest.mark.engines

DELETE = """for (const path of %s) {
    const name = path.pop();
    delete path.reduce((owner, key) => owner?.[key], window)?.[name];
}"""
DENY = """{
    const { supports } = CSS;
    CSS.supports = (...asked) => !asked.join().includes("%s") && supports(...asked);
}"""


def test_the_daily_is_won_without_the_apis_that_the_oldest_browsers_lack(new_page):
    line = make_daily().deal.line
    make_daily("double")
    too_new = subprocess.check_output(["node", Path(__file__).with_name("too_new.js")], text=True)
    page = new_page(**PHONE, **ANIMATED)
    page.add_init_script(DELETE % too_new)
    page.goto("/")
    samples = "AbortSignal.timeout, [].toSorted, window.OffscreenCanvas, new Path2D().roundRect"
    assert page.evaluate(f"[{samples}].map((each) => typeof each)") == ["undefined"] * 4
    expect(page.locator("#outdated")).to_be_hidden()

    page.locator("#play-classic").tap()
    TouchDriver(page).wait_until_dealt().play(line)
    expect(page.get_by_role("heading", name="Pyramid cleared!")).to_be_visible()


@pytest.mark.parametrize(
    "ageing",
    ["delete window.HTMLDialogElement", DENY % ":has(", DENY % "dvh"],
    ids=["dialog", "has", "dvh"],
)
def test_an_older_browser_is_told_so_though_it_runs_no_module(new_page, ageing):
    page = new_page(**PHONE)
    page.add_init_script(ageing)
    page.route(
        lambda url: url.endswith(".js") and "/boot." not in url,
        lambda route: route.fulfill(content_type="text/javascript", body=""),
    )
    for path in "/", "/how-to-play/lesson/1/":
        page.goto(path)
        notice = page.get_by_role("alert").filter(has_text="This browser is too old")
        expect(notice).to_be_in_viewport(ratio=1)
        expect(notice).to_contain_text("On an iPhone or iPad, update the system")
