"""The table's side of Hint, against the real solver."""

from playwright.sync_api import expect

from games.models import Game
from tests.browser.table_driver import TableDriver
from tests.support.factories import make_daily

SOLVER_MS = 120_000


def test_a_daily_warns_once_that_a_hint_makes_it_assisted(page):
    make_daily()
    table = TableDriver(page).open_new_game(mode="daily", variant="classic")
    question, lit = page.get_by_role("alertdialog"), page.locator("[data-lit]")
    table.control("Hint").click()
    expect(question).to_contain_text("will not be ranked")
    question.get_by_role("button", name="Play on without").click()
    table.play("d u")
    table.wait_until_saved()
    assert Game.objects.get().standing == "ranked"

    table.control("Hint").click()
    question.get_by_role("button", name="Show a hint").click()
    expect(lit.first).to_be_visible(timeout=SOLVER_MS)
    expect(table.part("facts")).to_contain_text("Assisted")
    table.play("d u")
    expect(lit).to_have_count(0)

    page.reload()
    table.wait_until_dealt()
    page.keyboard.press("h")
    expect(lit.first).to_be_visible()
    expect(question).to_be_hidden()


def test_a_lost_position_offers_the_way_back(page):
    table = TableDriver(page).open_deal("single", "23")
    table.play("d 21+25 d")
    table.control("Hint").click()
    expect(table.part("banner")).to_contain_text("can no longer be cleared", timeout=SOLVER_MS)
    page.get_by_role("button", name="Go back there").click()
    expect(table.part("banner")).to_be_hidden()
    assert table.saved_log() == ["d", "21+25", "d", "u", "u"]
    table.control("Hint").click()
    expect(page.locator("[data-lit]").first).to_be_visible()
