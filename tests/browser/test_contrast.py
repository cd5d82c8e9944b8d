"""High contrast and forced colours, on a page of each look."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from dailies.attempts import start_daily
from dailies.models import Daily
from tests.browser.preferences import choose
from tests.browser.test_accessibility import Tour
from tests.races import racing
from tests.support.browser import PHONE
from tests.support.factories import make_account
from tests.words.sample_site import make_sample_site

FAINT_TEXT = """async () => {
    const runOnly = ["color-contrast", "color-contrast-enhanced"];
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return violations.flatMap(({ nodes }) => nodes.map((node) => `${node.target}`));
}"""


def faint_text(page):
    """What has less than 7:1, or 4.5:1 if it is large, in either theme."""
    page.evaluate(AXE_SCRIPT)
    found = []
    for theme in "light", "dark":
        page.emulate_media(color_scheme=theme)
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        found += [f"{page.url} ({theme}): {each}" for each in page.evaluate(FAINT_TEXT)]
    return found


def style(locator, name):
    return locator.evaluate("(element, name) => getComputedStyle(element)[name]", name)


@pytest.mark.tour
def test_all_text_has_enhanced_contrast_when_the_system_asks(new_page, server):
    site = make_sample_site()
    page = new_page(contrast="more")
    Tour(page, server).sign_in(site.account)
    playing = start_daily(site.account, Daily.objects.get(variant="double"))
    found = []
    for path, once in {
        "/": ".daily",
        "/how-to-play/": ".still-card",
        "/leaderboards/": ".own",
        "/archive/": ".day.won",
        f"/race/{site.samples['code'][1]}/": ".chart",
        f"/race/{site.samples['code'][3]}/": ".lobby-racers li",
        f"/tournament/{site.samples['tournament_code'][0]}/": ".podium",
        f"/games/{site.samples['game_id'][0]}/": "[data-share]:visible",
        playing.get_absolute_url(): "[data-status=active]",
    }.items():
        page.goto(path)
        expect(page.locator(once).first).to_be_visible()
        found += faint_text(page)
    assert found == []


def test_the_setting_overrules_the_system_both_ways(new_page):
    page = new_page(**PHONE)
    page.goto("/account/signup/")
    assert faint_text(page) != []
    page.get_by_role("button", name="Settings").click()
    setting = page.get_by_role("radiogroup", name="High contrast")
    setting.get_by_label("On").check()
    assert faint_text(page) == []
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-contrast", "high")
    page.emulate_media(contrast="more")
    choose(page, contrast="normal")
    expect(page.locator("html")).to_have_attribute("data-contrast", "normal")


def test_forced_colours_keep_what_is_marked_and_drawn(new_page, server):
    me = make_account("Ada")
    race = racing.make_finished({me: 1000, make_account("Ben"): 2000})
    page = new_page(forced_colors="active", color_scheme="light")
    Tour(page, server).sign_in(me)
    page.goto(race.get_absolute_url())
    choose(page, theme="dark", contrast="normal")
    body = page.locator("body")
    ink, ground = style(body, "color"), style(body, "backgroundColor")

    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    assert style(page.locator(".chart text").first, "fill") == ink
    assert style(page.locator(".race-outcome > .icon"), "color") == ink
    assert style(page.locator(".own").first, "outlineStyle") == "solid"
    page.get_by_role("button", name="Settings").click()
    chosen = page.locator("#settings-dialog label:has(:checked)").first
    assert style(chosen, "backgroundColor") not in (ground, "rgba(0, 0, 0, 0)")
