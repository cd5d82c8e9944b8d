"""Whole games, won in each of the ways that a player can play."""

import pytest
from playwright.sync_api import expect

from games.models import Game
from tests.browser.table_driver import DragDriver, KeyDriver, TableDriver, TouchDriver
from tests.support.browser import ANIMATED, PHONE
from tests.support.factories import make_daily, win, winnable


@pytest.mark.parametrize(
    ("variant", "motion"), [("classic", ANIMATED), ("double", {})], ids=["classic", "double"]
)
def test_a_daily_is_won_by_taps_on_a_phone_and_stands_on_the_board(new_page, variant, motion):
    line = make_daily(variant).deal.line.split()
    page = new_page(**PHONE, **motion)
    table = TouchDriver(page).open_new_game(mode="daily", variant=variant)
    par = "Par" if variant == "classic" else "Best known"
    expect(table.part("facts")).to_contain_text(f"Ranked · {par} {len(line)} · Medium")

    table.play(line)

    table.wait_for_status("won")
    expect(page.get_by_role("heading", name="Pyramid cleared!")).to_be_focused()
    expect(table.part("result-moves")).to_have_text(str(len(line)))
    assert table.saved_log() == line
    assert page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]
    expect(page.get_by_role("link", name="Replay")).to_have_count(0)
    expect(table.part("summary").get_by_role("button", name="Share")).to_be_visible()
    table.part("result").get_by_role("link", name="Leaderboard").tap()
    own_row = page.locator("tr.own").first
    expect(own_row).to_contain_text(Game.objects.get().player.name)
    expect(own_row).to_contain_text(str(len(line)))


def test_a_deal_is_won_by_dragging(page):
    seed, line = winnable("open")
    assert any("s" in move for move in line)
    table = DragDriver(page).open_deal("open", seed)
    table.play(line)
    table.wait_for_status("won")
    assert table.saved_log() == line


def test_a_deal_is_won_by_keyboard_alone(page):
    seed, line = winnable("classic")
    table = KeyDriver(page).open_deal("classic", seed)
    table.play(line)
    table.wait_for_status("won")
    assert table.saved_log() == line
    expect(table.part("announcer")).to_contain_text("Pyramid cleared in")
    expect(table.part("result-title")).to_be_focused()


def test_a_clear_that_is_held_says_why(page):
    make_daily()
    table = TableDriver(page).open_new_game(mode="daily", variant="classic")
    assert win(Game.objects.get(), time_ms=500).standing == "held"
    page.reload()
    expect(table.part("result")).to_contain_text("until an admin has checked it")
