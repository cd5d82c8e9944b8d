import re

from playwright.sync_api import expect

from games.live import play_moves
from games.models import Game
from ghosts.challenges import challenge_from
from tests.browser.table_driver import TableDriver, TouchDriver
from tests.ghosts.haunting import give_up, practice, wind_on
from tests.support.browser import PHONE
from tests.support.factories import make_account, make_deal

HOUR_MS = 3_600_000


def test_a_game_becomes_a_challenge_that_a_friend_wins(new_page):
    deal = make_deal()
    line = deal.line.split()
    maker = new_page()
    maker.goto(f"/deal/classic/{deal.seed}/")
    TableDriver(maker).wait_until_dealt()
    give_up(Game.objects.get(), after_moves=3)
    maker.goto(Game.objects.get().get_absolute_url())
    maker.get_by_role("button", name="Challenge a friend").click()
    link = maker.get_by_label("Link to this challenge").input_value()

    friend = new_page(**PHONE)
    friend.goto(link)
    friend.get_by_role("button", name="Start").click()
    table = TouchDriver(friend).wait_until_dealt()
    expect(friend.locator("[data-part=ghost]")).to_contain_text("gave up")
    table.play(line[:12])
    expect(friend.locator("[data-part=lead]")).to_contain_text("ahead")
    table.control("Give up").click()
    friend.get_by_role("alertdialog").get_by_role("button", name="Give up").click()
    expect(friend.get_by_role("heading", name="You beat the ghost!")).to_be_visible()

    friend.get_by_role("link", name="See the board").click()
    expect(friend.locator("tr.own .medal")).to_have_text("1")
    friend.get_by_role("link", name=re.compile("Replay of .* ghost")).click()
    expect(friend.locator(".replay")).to_be_visible()


def test_the_ghost_keeps_to_the_servers_clock_through_a_reload(page):
    ada = make_account("Ada")
    ghost = practice(ada)
    line = ghost.deal.line.split()
    # Ten moves two seconds in, and the rest after an hour: nothing between depends on our speed.
    times = [2000] * 10 + [HOUR_MS] * (len(line) - 10)
    challenge = challenge_from(ada, play_moves(ghost, line, times))
    early = max(taken.bit_count() for at_ms, taken, _ in challenge.steps if at_ms == 2000)
    outline = page.locator("[data-part=ghost]")

    page.clock.set_system_time("2031-05-05T05:05:05Z")
    page.goto(challenge.get_absolute_url())
    page.get_by_role("button", name="Start").click()
    expect(outline).to_contain_text(f"{early}/28")
    page.reload()
    expect(outline).to_contain_text(f"{early}/28")
    expect(page.locator("[data-part=lead]")).to_have_text(f"{early} behind")

    # As when a phone has slept, and its own timers with it.
    wind_on(Game.objects.get(mode="ghost"), HOUR_MS)
    expect(outline).to_contain_text("1:00:00.0 cleared")
    expect(page.get_by_role("log")).to_contain_text("The ghost has cleared the pyramid")
