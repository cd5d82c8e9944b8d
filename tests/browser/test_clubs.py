"""A club in a real browser: from making it, by its link, to its table and out again."""

from playwright.sync_api import expect

from games.models import Game
from tests.browser.table_driver import TableDriver
from tests.browser.test_accessibility import Tour
from tests.support.browser import PHONE
from tests.support.factories import make_daily, win

NAME = "<i>Dune</i> Walkers"


def test_a_newcomer_goes_from_a_clubs_link_to_its_table(new_page, server):
    make_daily()
    owner = new_page(permissions=["clipboard-read", "clipboard-write"])
    owner.goto("/")
    owner.get_by_role("link", name="Make a club").click()
    owner.get_by_label("The club’s name").fill(NAME)
    owner.get_by_role("textbox", name="Your name").fill("Ada")
    owner.get_by_role("button", name="Make the club").click()
    owner.get_by_role("button", name="Copy link").click()
    link = owner.evaluate("navigator.clipboard.readText()")

    phone = new_page(**PHONE)
    tour = Tour(phone, server)
    tour.visit(link)
    expect(phone.get_by_role("heading", name=NAME)).to_be_visible()
    phone.get_by_label("Your name").fill("ada")
    phone.get_by_role("button", name="Join the club").tap()
    expect(phone.get_by_role("alert")).to_contain_text("is taken")
    assert "409" in phone.errors.pop()
    phone.get_by_label("Your name").fill("Gran")
    phone.get_by_role("button", name="Join the club").tap()
    expect(owner.locator(".club-absent li")).to_have_text(["Ada", "Gran"])

    phone.get_by_role("button", name="Start").tap()
    TableDriver(phone).wait_until_dealt()
    expect(owner.get_by_role("row", name="Gran")).to_contain_text("Playing")
    win(Game.objects.get())
    phone.reload()
    expect(phone.locator(".game-summary li").first).to_contain_text("Place 1 of 1, 50 points")
    phone.get_by_role("link", name=NAME).tap()
    expect(phone.locator("tr.own")).to_contain_text("Gran")
    phone.get_by_role("link", name="Week", exact=True).tap()
    tour.check(once="tr.own")
    assert tour.found == []

    owner.get_by_role("link", name="Week", exact=True).click()
    owner.get_by_role("button", name="Copy for the chat").click()
    assert "Gran · 50 points" in owner.evaluate("navigator.clipboard.readText()")

    owner.get_by_role("link", name="Members").click()
    owner.get_by_text("Manage").click()
    owner.get_by_role("button", name="Remove and bar").click()
    owner.get_by_role("alertdialog").get_by_role("button", name="Remove and bar").click()
    expect(owner.get_by_role("button", name="Lift the bar")).to_be_visible()
    expect(phone.get_by_text("There is no such club")).to_be_visible()
    assert all("404" in error for error in phone.errors)
    phone.errors.clear()
