"""Slow and broken connections, reloads and second tabs lose and corrupt nothing."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games import ending
from games.live import play_moves
from games.models import Game
from testbed.slow_link import SlowLink
from tests.browser.table_driver import TableDriver
from tests.races.racing import game_of, make_running, wind_on
from tests.support.factories import make_daily, make_guest, win, winnable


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
    expect(table.part("banner")).to_contain_text("The clock runs on")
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
    expect(table.part("banner")).to_contain_text("a proxy or a firewall is not passing them on")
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


def test_moves_that_release_0_1_0_left_unsent_are_sent(page):
    table = TableDriver(page).open_deal("classic", "1")
    page.evaluate(f"localStorage['pyramid.unsent.{Game.objects.get().id}'] = '[\"23+27\"]'")
    page.reload()
    assert table.wait_until_dealt().saved_log() == ["23+27"]


def test_a_winning_move_made_offline_is_told_that_it_missed_the_close(table, link):
    *opening, last = make_daily().deal.line.split()
    table.open_new_game(mode="daily", variant="classic")
    play_moves(Game.objects.get(), opening, [0] * len(opening))
    table.regain_focus()
    expect(table.counter).to_have_text(str(len(opening)))
    link.cut()
    table.play([last])
    Game.objects.update(deadline=timezone.now() - timedelta(minutes=1))
    link.mend()

    expect(table.part("result")).to_contain_text("Your winning move came too late")
    table.page.reload()
    expect(table.part("result")).to_contain_text("Your winning move came too late")


def test_a_races_results_tell_of_moves_that_missed_its_limit(table, link):
    table.open_deal("classic", "1")
    player, rival = Game.objects.get().player, make_guest()
    race = make_running(player, rival)
    table.page.goto(race.get_absolute_url())
    table.wait_until_dealt().play("d")
    table.wait_until_saved()
    link.cut()
    table.play("d d")
    wind_on(race, race.limit_s + 60)
    ending.expire_overdue(Game.objects.all())
    link.mend()

    expect(table.page.locator(".race-outcome")).to_be_visible()
    expect(table.page.get_by_text("Your last 2 moves came too late")).to_be_visible()
    assert game_of(race, player).log_length == 1


def test_a_summary_that_fails_says_so_and_comes_in_the_end(page):
    make_daily()
    table = TableDriver(page).open_new_game(mode="daily", variant="classic")
    win(Game.objects.get(), time_ms=500)
    page.route("**/summary/", lambda route: route.fulfill(status=502))
    page.reload()
    expect(table.part("result")).to_contain_text("Still trying")

    page.unroute("**/summary/")
    expect(table.part("summary")).to_contain_text("until an admin has checked it")
    expect(table.part("summary").get_by_role("button", name="Share")).to_be_visible()
    expect(table.part("result")).not_to_contain_text("Still trying")
    page.errors[:] = [error for error in page.errors if "502" not in error]


def test_a_write_is_tried_again_only_where_twice_does_no_harm(page):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    table = TableDriver(page).open_deal("classic", "1")
    page.route("**/api/v1/games", lose_the_answer, times=1)
    table.open_deal("classic", "2")
    assert Game.objects.count() == 2

    page.route("**/api/v1/games", lose_the_answer, times=1)
    page.keyboard.press("r")
    expect(page.get_by_text("The site cannot be reached")).to_be_visible()
    assert Game.objects.count() == 3
    page.errors[:] = [error for error in page.errors if "ERR_FAILED" not in error]
