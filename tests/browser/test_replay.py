import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from practice.new_games import start_practice
from pyramid_engine.records import Record
from tests.browser.table_driver import TableDriver
from tests.support.factories import make_deal, make_guest, win


@pytest.fixture
def game(server):
    return win(start_practice(make_guest(), make_deal()), time_ms=60_000, wasted_moves=1)


@pytest.fixture
def table(page, game):
    page.clock.install()
    page.goto(f"/games/{game.id}/replay/")
    return TableDriver(page).wait_until_dealt()


def test_anyone_can_step_scrub_and_download(table, page, game):
    expect(table.part("caption")).to_have_text("Draw a card")
    expect(table.place("stock")).to_have_attribute("data-lit", "good")
    page.get_by_role("button", name="Step forward").click()
    expect(table.place("w")).to_have_attribute("data-card", game.deal.layout.names()[28])
    page.keyboard.press("ArrowRight")
    expect(table.place("w")).to_be_hidden()
    expect(table.counter).to_have_text("1")

    page.get_by_role("slider").fill(str(game.log_length))
    table.wait_for_status("won")
    expect(table.part("clock")).to_have_text("1:00")
    expect(table.counter).to_have_text(str(game.move_count))
    page.get_by_role("button", name="Step back").click()
    expect(table.place(0)).to_have_attribute("data-lit", "good")

    page.get_by_role("button", name="Menu").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    record = Record.from_json(json.loads(Path(download.value.path()).read_text()))
    assert list(record.moves) == ["d", "u", *game.deal.line.split()]


def test_playback_follows_the_players_pace_and_the_speed(table, page, game):
    slider = page.get_by_role("slider")
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    page.get_by_role("button", name="Play", exact=True).click()
    page.clock.run_for(15_100)
    assert int(slider.input_value()) == game.log_length // 4

    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(60_000)
    assert int(slider.input_value()) == game.log_length // 4

    page.get_by_role("button", name="Speed").click()
    page.get_by_role("button", name="Play", exact=True).click()
    page.clock.run_for(24_000)
    table.wait_for_status("won")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
