"""Taps, drags and keys, one rule at a time.

Deal 1 of Pyramid has the base Qh 8d 9d Qd 8s 6h 4c, at places 21 to 27, and its stock begins
Jd 9h 9s Ac.
"""

import re

from playwright.sync_api import expect

from practice.new_games import start_practice
from tests.browser.preferences import choose
from tests.browser.table_driver import DragDriver, TableDriver, TouchDriver
from tests.support.browser import PHONE
from tests.support.factories import make_deal, make_guest, win

TAP_THE_STOCK = """(times) => {
  const touch = () => new PointerEvent("pointerdown", { bubbles: true });
  const taps = Array.from({ length: times }, touch);
  for (const tap of taps) document.querySelector("[data-place=stock]").dispatchEvent(tap);
}"""


def marked(table):
    places = table.table.locator("[aria-pressed=true]").all()
    return [place.get_attribute("data-place") for place in places]


def test_marks_wrong_pairs_and_covered_cards_cost_no_move(new_page):
    table = TouchDriver(new_page(**PHONE)).open_deal("classic", "1")
    table.tap(21)
    assert marked(table) == ["21"]
    table.tap(21)
    assert marked(table) == []

    table.take(22, 23)
    expect(table.part("remark")).to_have_text("8 and 9 make 17, not 13.")
    assert marked(table) == ["23"]
    table.place(15).tap(position={"x": 15, "y": 8})
    expect(table.part("remark")).to_have_text("That card is still covered.")
    expect(table.counter).to_have_text("0")

    table.tap(27)
    expect(table.place(23)).to_be_hidden()
    table.play("u")
    expect(table.place(23)).to_be_visible()
    expect(table.place(27)).to_be_visible()
    assert table.saved_log() == ["23+27", "u"]


def test_a_drag_that_misses_plays_nothing_and_a_wobble_is_a_tap(page):
    table = DragDriver(page).open_deal("classic", "1")
    table.drag(21, 22)
    expect(table.part("remark")).to_have_text("Queen and 8 make 20, not 13.")
    table.drag(23, 0)
    assert marked(table) == []

    x, y = table.centre(23)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 14, y - 10)
    page.mouse.up()
    assert marked(table) == ["23"]
    assert table.saved_log() == []


def test_a_finger_drags_too(new_page):
    page = new_page(**PHONE)
    table = TouchDriver(page).open_deal("classic", "1")
    touch = page.context.new_cdp_session(page)
    for kind, places in ("touchStart", [23]), ("touchMove", [25]), ("touchMove", [27]):
        points = [dict(zip("xy", table.centre(place), strict=True)) for place in places]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(table.counter).to_have_text("1")
    assert table.saved_log() == ["23+27"]


def test_every_quick_tap_draws_but_a_stray_one_spends_no_redeal(new_page):
    page = new_page(**PHONE)
    table = TouchDriver(page).open_deal("classic", "1")
    for _ in range(10):
        table.tap("stock")
    page.evaluate(TAP_THE_STOCK, 14 + 3)
    assert table.saved_log() == ["d"] * 24
    assert page.evaluate("[visualViewport.scale, String(getSelection())]") == [1, ""]
    expect(table.place("stock")).to_have_text("REDEAL")

    table.play("r")
    expect(table.part("pass")).to_have_text("Pass 2 of 3")
    expect(table.place("w")).to_be_hidden()
    table.play("u")
    expect(table.part("pass")).to_have_text("Pass 1 of 3")
    table.play("r d")
    expect(table.place("w")).to_have_accessible_name("Waste: Jack of diamonds")


def test_no_moves_left_is_said_only_when_it_is_so(page):
    table = TableDriver(page).open_deal("single", "1")
    choose(page, warnings="off")  # Counting proves this deal lost.
    page.evaluate(TAP_THE_STOCK, 24)
    table.wait_until_saved()
    table.play("21+w 24+w 23+27 17+22 15+25")
    expect(table.part("banner")).to_be_hidden()
    table.play("18+26")
    expect(table.part("banner")).to_contain_text("No moves left")
    expect(table.place("stock")).to_have_text("")
    expect(table.table).to_have_attribute("data-status", "active")

    table.part("banner").get_by_role("button", name="Rewind").click()
    expect(table.part("banner")).to_be_hidden()
    expect(table.counter).to_have_text("30")
    expect(table.control("Undo")).to_be_disabled()
    assert table.saved_log()[-1] == "x"


def test_the_keyboard_keeps_its_focus_and_everything_is_announced(page):
    table = TableDriver(page).open_deal("classic", "1")
    said = table.part("announcer")
    keys = page.keyboard
    expect(table.place(15)).to_have_accessible_name("5 of clubs, row 6, card 1, covered")
    keys.press("5")
    expect(said).to_contain_text("No 5 is free.")
    for _ in range(4):
        keys.press("Space")
    expect(said).to_contain_text("Drew Ace of clubs.")

    keys.type("aq")
    expect(table.place(21)).to_be_focused()
    keys.press("q")
    expect(table.place(24)).to_be_focused()
    keys.press("Enter")
    expect(said).to_contain_text("Took Queen of diamonds and Ace of clubs on the waste.")
    expect(table.table).to_be_focused()
    keys.press("Enter")

    keys.type("4")
    for _ in range(3):
        keys.press("ArrowRight")
    expect(table.place(23)).to_be_focused()
    keys.press("Space")
    expect(said).to_contain_text(
        re.compile(r"Took 9 of diamonds and 4 of clubs\. Now free: 5 of d")
    )
    expect(table.place(17)).to_be_focused()
    keys.press("ArrowUp")
    expect(page.locator(":focus")).to_have_accessible_name(re.compile("row 5.*covered"))

    keys.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()
    keys.press("d")
    keys.press("Escape")
    keys.down("d")
    keys.down("d")
    keys.up("d")
    assert table.saved_log() == ["d", "d", "d", "d", "24+w", "23+27", "d"]


def test_a_screen_readers_click_picks_a_card(page):
    table = TableDriver(page).open_deal("classic", "1")
    for place in 23, 27, "stock":
        table.place(place).dispatch_event("click")
    assert table.saved_log() == ["23+27", "d"]


def test_space_draws_after_a_click_on_a_control_and_after_a_choice_is_dropped(page):
    table = TableDriver(page).open_deal("classic", "1")
    table.play("d d d d d u")
    page.keyboard.press("Space")
    page.keyboard.press("u")
    table.wait_until_saved()
    page.keyboard.type("aq")
    expect(table.place(21)).to_be_focused()
    page.keyboard.press("Escape")
    page.keyboard.press("Space")
    assert table.saved_log() == [*"ddddd", *"udud"]


def test_space_draws_after_a_click_anywhere_around_the_table_but_not_after_tab(page):
    table = TableDriver(page).open_deal("classic", "1")
    mute = page.get_by_role("button", name="Mute")
    clicked = [
        mute,
        page.get_by_text("Random"),
        page.get_by_role("button", name="Settings"),
        page.get_by_role("button", name="Keys"),
        table.control("Menu"),
    ]
    for draws, control in enumerate(clicked, start=1):
        control.click()
        page.keyboard.press("Escape")
        page.keyboard.press("Space")
        expect(table.counter).to_have_text(str(draws))
    expect(page.get_by_label("Random")).to_be_checked()

    page.keyboard.press("Shift+Tab")
    expect(page.locator(":focus")).to_have_accessible_name("Unmute")
    page.keyboard.press("Space")
    expect(page.locator(":focus")).to_have_accessible_name("Mute")
    assert table.saved_log() == ["d"] * len(clicked)


def test_a_russian_and_a_french_keyboard_play(page):
    table = TableDriver(page).open_deal("classic", "1")
    keyboard = page.context.new_cdp_session(page)

    def press(*keys):
        for key, code in map(str.split, keys):
            for kind in "keyDown", "keyUp":
                keyboard.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code})

    press(*["\N{CYRILLIC SMALL LETTER VE} KeyD"] * 5, "\N{CYRILLIC SMALL LETTER GHE} KeyU")
    assert table.saved_log() == [*"dddddu"]
    press("a KeyQ")
    assert marked(table) == ["w"]
    press("' Digit4", "ç Digit9")
    assert table.saved_log()[-1] == "23+27"


def test_space_plays_a_replay_after_a_click_on_one_of_its_buttons(page):
    game = win(start_practice(make_guest(), make_deal()))
    page.goto(f"/games/{game.id}/replay/")
    page.get_by_role("button", name="Speed").click()
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    expect(page.get_by_role("button", name="Speed")).to_contain_text("2")
