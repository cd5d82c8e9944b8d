"""Reads what the table's canvas shows."""

from testbed.waiting import wait_until
from tests.support.browser import AFTER_PAINT

SHORT_PAPER = "#ffe1da"
_COUNT_COLOURS = """([selector, share]) => {
  const canvas = document.querySelector(".pt-cards");
  const whole = canvas.getBoundingClientRect();
  const density = canvas.width / whole.width;
  return [...document.querySelectorAll(selector)].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const box = [x - whole.x, y - whole.y, width, height * share].map((px) => px * density);
    const { data } = canvas.getContext("2d").getImageData(...box);
    const counts = {};
    for (const abgr of new Uint32Array(data.buffer)) counts[abgr] = (counts[abgr] ?? 0) + 1;
    const byte = (value) => (value & 255).toString(16).padStart(2, "0");
    const hex = (abgr) => [0, 8, 16].map((by) => byte(abgr >> by));
    const common = Object.entries(counts).filter(([, count]) => count > data.length / 400);
    return Object.fromEntries(
      common.map(([abgr, count]) => [`#${hex(abgr).join("")}`, (4 * count) / data.length]),
    );
  });
}"""


def colours(page, selector, share=1.0):
    """For each target, the colours that fill a hundredth or more of its top `share`."""
    page.evaluate(AFTER_PAINT)
    return page.evaluate(_COUNT_COLOURS, [selector, share])


def picture(page):
    page.evaluate(AFTER_PAINT)
    return page.evaluate("document.querySelector('.pt-cards').toDataURL()")


def expect_short_cards(page, count):
    """Wait until so many cards are shown as short of a partner."""

    def short():
        tops = colours(page, "[data-place][data-card]", 0.3)
        return sum(top.get(SHORT_PAPER, 0) > 0.25 for top in tops)

    wait_until(lambda: short() == count, f"{count} cards short of a partner")
