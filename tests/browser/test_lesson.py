"""The lesson, from How to play to a practice deal."""

from playwright.sync_api import expect

from tests.browser.table_driver import KeyDriver, TouchDriver
from tests.support.browser import PHONE


def play(table, line):
    for move in line.split():
        table.take(*move.split("+"))


def test_a_newcomer_falls_for_a_pair_tries_again_and_clears_all_three(new_page):
    page = new_page(**PHONE)
    fingers, keys = TouchDriver(page), KeyDriver(page)
    page.goto("/how-to-play/")
    page.get_by_role("link", name="Begin the lesson").click()
    before = fingers.centre(0)
    play(fingers, "8+9")
    expect(page.get_by_text("No 7 is left for this 6: the last one covers it.")).to_be_visible()
    assert fingers.centre(0) == before
    expect(page.get_by_role("link", name="Next")).to_be_hidden()
    page.get_by_role("button", name="Try again").click()
    play(fingers, "6+8 3+9 4+5 1+2 0")
    page.get_by_role("link", name="Next").click()

    expect(page.get_by_role("heading", name="Let a pair wait")).to_be_visible()
    play(keys, "6+7 3+w 4 1+5 2+w 0")
    expect(page.get_by_role("link", name="Next")).to_be_focused()
    page.keyboard.press("Enter")

    expect(page.get_by_text("part 3 of 3")).to_be_visible()
    play(fingers, "10+11 6+9 7+8 4 3+5 1+2 0+w")
    expect(page.get_by_role("button", name="Try a practice deal")).to_be_visible()
