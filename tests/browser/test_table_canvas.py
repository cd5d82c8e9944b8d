"""What the canvas shows: each deck, and each frame."""

import pytest

from testbed.waiting import wait_until
from tests.browser.card_pixels import colours, picture
from tests.browser.preferences import choose
from tests.browser.table_driver import DragDriver, TableDriver
from tests.support.browser import ANIMATED, PHONE
from tests.support.factories import winnable

INKS = {"two": {"#171d3a", "#bd1f2d"}, "four": {"#171d3a", "#bd1f2d", "#0b6b2e", "#1450c4"}}
SHARP_PHONE = PHONE | {"device_scale_factor": 3}
COVERED = "[data-card]:not([data-free])"
FRAMES_AFTER_A_CLICK = """async (place) => {
  const canvas = document.querySelector(".pt-cards");
  const frames = [canvas.toDataURL()];
  document.querySelector(`[data-place="${place}"]`).click();
  do {
    await new Promise(requestAnimationFrame);
    frames.push(canvas.toDataURL());
  } while (frames.at(-1) !== frames.at(-2));
  return frames.length - 2;
}"""


def settle(page):
    wait_until(lambda: picture(page) == picture(page), "the cards to rest")


def ink_on(page, selector, share):
    return [
        sum(part for colour, part in card.items() if colour in INKS["four"])
        for card in colours(page, selector, share)
    ]


def test_four_colours_and_values_can_be_chosen(new_page):
    page = new_page(**SHARP_PHONE)
    TableDriver(page).open_deal("classic", "1")
    for deck, inks in INKS.items():
        choose(page, deck=deck)
        assert set().union(*colours(page, "[data-card]")) & INKS["four"] == inks

    lettered = ", ".join(f"[data-card^={rank}]" for rank in "AJQK")
    numbered = f"[data-card]:not({lettered})"
    before = [colours(page, cards, 0.25) for cards in (lettered, numbered)]
    choose(page, values="on")
    assert all(a != b for a, b in zip(before[0], colours(page, lettered, 0.25), strict=True))
    assert before[1] == colours(page, numbered, 0.25)


@pytest.mark.parametrize("variant", ["classic", "double"])
def test_large_print_puts_far_more_ink_on_every_card(new_page, variant):
    page = new_page(**SHARP_PHONE)
    TableDriver(page).open_deal(variant, "1")
    usual = ink_on(page, COVERED, 0.4)
    choose(page, print="large")
    assert all(b > 1.2 * a > 0 for a, b in zip(usual, ink_on(page, COVERED, 0.4), strict=True))
    page.reload()
    TableDriver(page).wait_until_dealt()
    assert min(ink_on(page, "[data-free]", 0.7)) > 0.2


def test_a_tap_shows_in_its_first_frame_and_glides_unless_motion_is_reduced(new_page):
    for motion, glides in (ANIMATED, True), ({}, False):
        page = new_page(**PHONE, **motion)
        page.clock.install()  # Frames then come 16 ms apart, however slow the machine.
        TableDriver(page).open_deal("classic", "1")
        page.clock.run_for(2000)
        settle(page)
        assert page.evaluate(FRAMES_AFTER_A_CLICK, 23) == 2  # It lifts, then gets its ring.
        changed_frames = page.evaluate(FRAMES_AFTER_A_CLICK, 27)
        assert changed_frames > 2 if glides else changed_frames == 1


def test_a_program_finds_the_targets_up_to_date_as_soon_as_its_click_is_over(page):
    TableDriver(page).open_deal("classic", "1")
    hidden = page.evaluate(
        """() => {
          const targets = [23, 27].map((at) => document.querySelector(`[data-place="${at}"]`));
          for (const target of targets) target.click();
          return targets.map((target) => target.hidden);
        }"""
    )
    assert hidden == [True, True]


def test_moves_leave_no_smears(new_page):
    """Each frame repaints only what changed, which must add up to a fresh painting."""
    seed, line = winnable("classic")
    page = new_page(**ANIMATED)
    table = DragDriver(page).open_deal("classic", seed)
    table.play([*line[:14], "u", "u"])
    table.tap(0)
    table.wait_until_saved()
    settle(page)
    piecemeal = picture(page)
    choose(page, deck="four")
    assert picture(page) != piecemeal
    choose(page, deck="two")
    assert picture(page) == piecemeal
