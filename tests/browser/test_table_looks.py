"""The table fits its screen, follows the player's choices, and is light and accessible."""

import pytest
from playwright.sync_api import expect

from tests.browser.preferences import choose
from tests.browser.table_driver import TableDriver
from tests.support.browser import PHONE

BOXES = """(selector) => [...document.querySelectorAll(selector)]
  .filter((element) => element.checkVisibility())
  .map((element) => {
    const box = element.getBoundingClientRect();
    const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return { ...box.toJSON(), reachable: element.contains(hit) };
  })"""
PLAYABLE = "[data-free], [data-place=stock], .game-control"


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


@pytest.mark.parametrize("variant", ["double", "open"])
def test_everything_fits_without_scrolling(new_page, variant):
    page = new_page(**PHONE)
    table = TableDriver(page).open_deal(variant, "1")
    table.play("d")
    table.wait_until_saved()
    for hand in "right", "left":
        choose(page, hand=hand)
        for width, height, least_card in (360, 640, 36), (640, 360, 36), (1280, 800, 80):
            resize(page, width, height)
            assert page.evaluate("document.documentElement.scrollHeight") == height
            assert page.evaluate("document.documentElement.scrollWidth") == width
            for box in page.evaluate(BOXES, "[data-place], .pt-slot, .game-control"):
                assert 0 <= box["left"] < box["right"] <= width
                assert 0 <= box["top"] < box["bottom"] <= height
                assert box["width"] >= least_card
            assert all(box["reachable"] for box in page.evaluate(BOXES, PLAYABLE))
            stock, waste, taken = (box["x"] for box in page.evaluate(BOXES, ".pt-slot"))
            assert stock < waste < taken if hand == "right" else stock > waste > taken


def test_the_room_kept_for_notices_costs_a_phone_no_card_size(new_page):
    page = new_page(**PHONE)
    TableDriver(page).open_deal("classic", "1")
    for width, height, card in (360, 640, 47), (390, 844, 51):
        resize(page, width, height)
        assert page.evaluate(BOXES, "[data-place='0']")[0]["width"] >= card
        assert page.evaluate(BOXES, "[data-place=stock]")[0]["width"] == pytest.approx(76, abs=0.1)


def test_a_remark_borrows_the_banners_place(page):
    page.clock.install()
    table = TableDriver(page).open_deal("classic", "1")
    choose(page, warnings="off")  # Counting proves this deal lost.
    banner, remark = table.part("banner"), table.part("remark")
    expect(banner).to_contain_text("make 13")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    table.tap(0)
    expect(remark).to_be_visible()
    expect(banner).to_be_hidden()
    page.clock.run_for(3000)
    expect(remark).to_be_hidden()
    expect(banner).to_contain_text("make 13")


def test_sound_plays_until_it_is_muted(page):
    page.add_init_script(
        """window.sounds = 0;
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (...rest) {
          document.documentElement.dataset.sounds = ++window.sounds;
          return start.apply(this, rest);
        };"""
    )
    table = TableDriver(page).open_deal("classic", "1")
    while not page.evaluate("sounds"):
        table.play("d u")
    page.get_by_role("button", name="Mute").click()
    expect(page.get_by_role("button", name="Unmute")).to_be_visible()
    before = page.evaluate("sounds")
    table.play("d d")
    resize(page, 1280, 800)
    assert page.evaluate("sounds") == before


def test_a_first_visit_takes_under_150_kb_and_only_from_this_host(page, server):
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    TableDriver(page).open_deal("double", "1")
    page.wait_for_load_state("networkidle")
    assert all(request.url.startswith(f"{server.url}/") for request in requests)
    sizes = [request.sizes() for request in requests]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    assert 20_000 < total < 150_000
