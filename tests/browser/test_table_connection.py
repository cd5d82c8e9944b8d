"""Slow and broken connections, reloads and second tabs lose and corrupt nothing."""

import pytest
from playwright.sync_api import expect

from games.models import Game
from testbed.slow_link import SlowLink
from tests.browser.table_driver import TableDriver
from tests.support.factories import winnable


@pytest.fixture
def link(server):
    relay = SlowLink(server.port, round_trip_s=0.06)
    yield relay
    relay.close()


@pytest.fixture
def table(new_page, link):
    page = new_page(base_url=link.url)
    yield TableDriver(page)
    page.errors[:] = [error for error in page.errors if "WebSocket connection" not in error]


def test_a_game_is_won_through_a_slow_link_that_is_cut(table, link):
    seed, line = winnable("classic")
    pair = next(at for at, move in enumerate(line) if at > 10 and "+" in move)
    table.open_deal("classic", seed).play(line[:pair])
    table.wait_until_saved()

    link.stall()
    table.play(line[pair : pair + 1])
    link.cut()
    expect(table.part("banner")).to_contain_text("Connection lost")
    table.play(["u", line[pair]])
    assert Game.objects.get().log_length == pair
    link.mend()
    expect(table.part("banner")).to_be_hidden()

    table.play(line[pair + 1 :])
    table.wait_for_status("won")
    assert table.saved_log() == [*line[: pair + 1], "u", *line[pair:]]


def test_draws_never_wait_and_taps_on_a_card_in_flight_are_kept(table, link):
    table.open_deal("classic", "1")
    waste = table.page.locator(".pt-slot-waste")
    link.stall()
    table.play("d d d d")
    expect(table.place("w")).to_have_accessible_name("Waste: a card not yet turned up")
    table.tap(21)
    waste.click(force=True)
    table.tap("stock")
    expect(table.counter).to_have_text("4")

    link.mend()
    expect(table.counter).to_have_text("6")
    assert table.saved_log() == ["d", "d", "d", "d", "21+w", "d"]


def test_unacknowledged_moves_survive_a_reload(table, link):
    table.open_deal("classic", "1").play("d")
    table.wait_until_saved()
    link.stall()
    table.play("23+27 d")
    link.cut()
    table.page.reload()
    expect(table.part("banner")).to_contain_text("Connection lost")
    assert Game.objects.get().log_length == 1

    link.mend()
    table.wait_until_dealt()
    assert table.saved_log() == ["d", "23+27", "d"]
    expect(table.place("w")).to_have_accessible_name("Waste: 9 of hearts")


def test_a_link_that_goes_silent_is_noticed(table, link):
    table.page.clock.install()
    table.open_deal("classic", "1")
    link.stall()
    table.play("d")
    table.page.locator(".pt-slot-waste").click(force=True)
    table.page.clock.run_for(9000)
    expect(table.part("banner")).to_contain_text("Connection lost")
    expect(table.part("announcer")).to_contain_text("your taps since then were not played")
    link.mend()
    assert table.saved_log() == ["d"]
    expect(table.part("announcer")).to_contain_text("Drew Jack of diamonds.")


def test_a_second_tab_sends_the_moves_that_a_closed_one_could_not(table, link):
    table.open_deal("classic", "1")
    closed = TableDriver(table.page.context.new_page()).open_deal("classic", "1")
    link.cut()
    closed.play("23+27 d")
    closed.page.close()
    link.mend()
    expect(table.counter).to_have_text("2")
    assert table.saved_log() == ["23+27", "d"]


def test_a_second_tab_follows_the_first_and_overwrites_nothing(page):
    first = TableDriver(page).open_deal("classic", "1")
    second = TableDriver(page.context.new_page()).open_deal("classic", "1")
    first.play("23+27")
    first.wait_until_saved()

    second.tap("stock")
    expect(second.part("remark")).to_contain_text("Your last move here was not played")
    expect(second.place(23)).to_be_hidden()
    second.play("d")
    second.wait_until_saved()

    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(first.counter).to_have_text("2")
    assert first.saved_log() == ["23+27", "d"]


def test_a_player_who_was_signed_out_is_told_and_the_table_stops(table, link):
    table.open_deal("classic", "1")
    table.page.context.clear_cookies()
    link.cut()
    link.mend()
    expect(table.part("banner")).to_contain_text("signed out")
    table.tap("stock")
    expect(table.counter).to_have_text("0")
    table.page.errors[:] = [error for error in table.page.errors if "403" not in error]
