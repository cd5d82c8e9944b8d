import json
import re

import pytest
from playwright.sync_api import expect

from games.models import Game
from tests.browser.table_driver import TouchDriver
from tests.support.browser import PHONE
from tests.support.factories import PASSWORD, make_account, make_daily, win, win_daily

NAME = "Zoë <さくら>"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_account(page):
    page.get_by_role("banner").locator('a[href^="/account/"]').click()


def history(page):
    """What the viewer's profile shows of their results."""
    open_account(page)
    page.get_by_role("link", name="Your profile and results").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(NAME)
    expect(page.locator("#calendar .day.won")).to_have_count(1)
    return [page.locator(part).inner_text() for part in (".stats", "#bests", "#games")]


def test_a_guest_wins_signs_up_and_finds_it_all_in_a_second_browser(new_page):
    daily = make_daily()
    make_daily("double")
    ben = make_account("Ben")
    win_daily(ben, daily, time_ms=3_600_000)

    phone = new_page(**PHONE)
    phone.goto("/")
    press(phone, "Start Pyramid")
    TouchDriver(phone).wait_until_dealt()
    win(Game.objects.get(status="active"))

    phone.goto("/account/")
    expect(phone.get_by_role("heading", name="You are a guest")).to_be_visible()
    phone.get_by_label("Your name").fill(NAME)
    press(phone, "Save")
    expect(phone.get_by_role("heading", level=1)).to_have_text(NAME)
    phone.goto(ben.get_absolute_url())
    press(phone, "Follow Ben")
    expect(phone.get_by_role("button", name="Unfollow Ben")).to_be_visible()
    as_guest = history(phone)
    assert f"{daily.deal.fewest_moves} moves" in as_guest[2]

    phone.get_by_role("link", name="Sign up").click()
    expect(phone.get_by_label("Name", exact=True)).to_have_value(NAME)
    phone.get_by_label("Password", exact=True).fill(PASSWORD)
    phone.get_by_label("The same again").fill(PASSWORD)
    press(phone, "Sign up")
    expect(phone.get_by_text("You are signed in.")).to_be_visible()

    laptop = new_page()
    laptop.goto("/account/")
    laptop.get_by_label("Name", exact=True).fill(NAME)
    laptop.get_by_label("Password", exact=True).fill(PASSWORD)
    press(laptop, "Sign in")
    expect(laptop.get_by_text("You are signed in.")).to_be_visible()
    assert history(laptop) == as_guest

    laptop.goto("/leaderboards/")
    own_row = laptop.locator("tr.own")
    expect(own_row).to_contain_text(NAME)
    expect(own_row).not_to_contain_text("guest")

    open_account(laptop)
    press(laptop, "Unfollow Ben")
    expect(laptop.get_by_role("button", name="Follow Ben", exact=True)).to_be_visible()
    with laptop.expect_download() as download:
        laptop.get_by_role("link", name="Download").click()
    data = json.loads(download.value.path().read_text())
    assert ([game["status"] for game in data["games"]], data["following"]) == (["won"], [])


@pytest.mark.parametrize(
    ("address", "button", "is_reported"),
    [
        ("/account/", "Sign in", True),
        ("/account/", "Sign in", False),
        ("/practice/", "Play", True),
    ],
    ids=["posted", "without the Navigation API", "sent to the API"],
)
def test_a_form_ignores_a_double_tap_and_works_again_after_stop(page, address, button, is_reported):
    if not is_reported:
        page.add_init_script("window.navigation = undefined")
    page.clock.install()
    page.goto(address)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    if button == "Sign in":
        page.get_by_label("Name", exact=True).fill("Ada")
        page.get_by_label("Password", exact=True).fill(PASSWORD)
    next_page = re.compile(r"/account/login/|/games/\w+/$")
    unanswered = []
    page.route(next_page, lambda route: unanswered.append(route))
    # Playwright's own actions would wait for the page that never comes.
    box = page.get_by_role("button", name=button, exact=True)
    box.scroll_into_view_if_needed()
    spot = (box.bounding_box()["x"] + 9, box.bounding_box()["y"] + 9)
    devtools = page.context.new_cdp_session(page)

    with page.expect_request(next_page):
        page.mouse.dblclick(*spot, delay=20)
    devtools.send("Page.stopLoading")
    if not is_reported:
        page.clock.run_for(5000)
    expect(page.locator("form[aria-busy]")).to_have_count(0)
    assert len(unanswered) == 1
    with page.expect_request(next_page):
        page.mouse.click(*spot)
