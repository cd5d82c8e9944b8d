"""A tournament as its players see it: each in a browser context of their own."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone
from playwright.sync_api import expect

from players.models import Player
from races import starting
from races.models import Race
from testbed.waiting import wait_until
from tests.browser.table_driver import TableDriver, TouchDriver
from tests.races.racing import game_of, stock_deals, wind_on
from tests.support.browser import PHONE
from tests.support.factories import win
from tournaments.models import Tournament


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def confirm(page, name):
    page.get_by_role("alertdialog").get_by_role("button", name=name).click()


def heading(page, name):
    return page.get_by_role("heading", name=name)


def join(page, link, name, button="Join the tournament"):
    page.goto(link)
    page.get_by_role("textbox", name="Your name").fill(name)
    press(page, button)


def give_up(table):
    table.control("Give up").click()
    confirm(table.page, "Give up")


def test_three_players_and_a_big_screen_from_the_link_to_the_podium(new_page):
    line = stock_deals(2)[0].line.split()
    host, screen = new_page(timezone_id="Asia/Tokyo"), new_page()
    ada, ben, cy = new_page(timezone_id="UTC", **PHONE), new_page(), new_page(**PHONE)

    host.goto("/races/")
    host.get_by_role("link", name="Host a tournament").click()
    host.get_by_role("textbox", name="Name", exact=True).fill("<b>Fryday</b>")
    host.get_by_role("textbox", name="Your name").fill("Olga")
    host.get_by_label("Rounds", exact=True).select_option("2")
    host.get_by_label("At a set time").check()
    day = (timezone.now() + timedelta(days=2)).date()
    host.get_by_label("Start time").fill(f"{day}T19:30")
    press(host, "Make the link")
    link = host.get_by_role("button", name="Copy link").get_attribute("data-copy")
    assert Tournament.objects.get().starts_at == datetime(*day.timetuple()[:3], 10, 30, tzinfo=UTC)

    join(ada, link, "Ada")
    expect(heading(ada, "Starts")).to_contain_text("10:30")
    expect(ada.get_by_role("link", name="Add to calendar")).to_be_visible()
    expect(ada.get_by_role("heading", level=1)).to_have_text("<b>Fryday</b>")
    press(host, "Change")
    expect(host.get_by_label("Start time")).to_have_value(f"{day}T19:30")
    host.get_by_role("textbox", name="Name").fill("Friday Cup")
    host.get_by_role("radio", name="When I say").check()
    press(host, "Save")
    expect(ada.get_by_role("heading", level=1)).to_have_text("Friday Cup")
    ben.goto(link)
    expect(heading(ben, "Olga invites you to play")).to_be_visible()
    join(ben, link.lower(), "Ben")
    expect(host.locator(".hall-entrants bdi")).to_have_text(["Ada", "Ben"])

    screen.goto(host.get_by_role("link", name="Big screen").get_attribute("href"))
    expect(screen.locator(".screen-names li")).to_have_text(["Ada", "Ben"])

    press(host, "Start round 1")
    tables = {"Ada": TouchDriver(ada), "Ben": TableDriver(ben), "Cyrus": TouchDriver(cy)}
    join(cy, link, "Cyrus", "Join for the next round")
    expect(cy.get_by_text("You are in from the next round.")).to_be_visible()
    press(cy, "Withdraw")
    confirm(cy, "Withdraw")
    press(cy, "Join for the next round")
    tables["Ada"].wait_until_dealt()
    tables["Ada"].play(line[:6])
    tables["Ada"].wait_until_saved()
    ada.reload()
    expect(tables["Ada"].counter).to_have_text("6")
    expect(host.locator("[data-card]")).to_have_count(0)
    press(host, "End the round")
    confirm(host, "End the round")
    expect(ada.get_by_text("Ends in 0:")).to_be_visible()
    wind_on(Race.objects.get(), 25)

    expect(ada.get_by_text("You came 1st of 2 in round 1.")).to_be_visible()
    expect(ben.get_by_text("You had no result in round 1.")).to_be_visible()
    expect(cy.locator(".hall-points")).to_have_text(["67", "0", "0"])
    ben.context.set_offline(True)  # A locked phone.
    press(host, "Start round 2")
    last = wait_until(lambda: Race.objects.filter(number=2).first(), "the second round")
    expect(cy.locator(".track-count")).to_be_visible()
    wind_on(last, starting.COUNTDOWN.total_seconds())
    ben.context.set_offline(False)
    too_late = new_page(**PHONE)
    too_late.goto(link)
    expect(too_late.get_by_text("The last round has begun")).to_be_visible()
    too_late.close()
    for table in tables.values():
        table.wait_until_dealt()
    ben.errors[:] = [each for each in ben.errors if "DISCONNECTED" not in each]
    win(game_of(last, Player.objects.get(name="Cyrus")), 4000)
    give_up(tables["Ada"])
    give_up(tables["Ben"])

    told = {cy: "1st of 3, with 75", ada: "2nd of 3, with 67", ben: "3rd of 3, with 0"}
    for page, place in told.items():
        expect(page.get_by_role("heading", level=1)).to_have_text("Cyrus wins")
        expect(page.get_by_text(f"You came {place} points.")).to_be_visible()
        assert page.url == link
    expect(host.get_by_role("list", name="Podium").locator("bdi")).to_have_text(["Cyrus", "Ada"])
    expect(heading(screen, "Cyrus wins")).to_be_visible()
    screen.close()

    press(host, "Run it again")
    ada.get_by_role("link", name="The next one").click()
    press(ada, "Join the tournament")
    expect(host.locator(".hall-entrants bdi")).to_have_text(["Ada"])
    press(host, "Call off")
    confirm(host, "Call off")
    expect(heading(ada, "This tournament is off")).to_be_visible()
