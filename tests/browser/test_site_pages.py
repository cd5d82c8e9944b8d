"""The home and practice pages, used as a player uses them."""

import datetime as dt
import re

from django.utils import timezone
from playwright.sync_api import expect

from games.models import Game
from pyramid_engine.layout import Layout
from pyramid_engine.variants import CLASSIC
from tests.support.browser import PHONE
from tests.support.factories import make_account, make_daily, make_deal

GAME_PAGE = re.compile(r"/games/\w+/$")


def started_game(page):
    page.wait_for_url(GAME_PAGE)
    return Game.objects.select_related("deal").get()


def test_a_double_tap_on_start_begins_one_game_which_back_offers_to_resume(new_page):
    daily = make_daily()
    page = new_page(**PHONE)
    page.goto("/")
    start = page.get_by_role("button", name="Start Pyramid")
    expect(start).to_be_in_viewport(ratio=1)
    start.evaluate("button => { button.click(); button.click(); }")
    assert started_game(page).deal.daily == daily
    page.go_back()
    expect(page.get_by_role("link", name="Resume Pyramid")).to_be_visible()


def test_an_open_home_page_shows_a_deal_when_it_arrives_and_keeps_the_focus(page):
    page.goto("/")
    card = page.locator("[data-daily=classic]")
    expect(card).to_contain_text("Being dealt")
    card.get_by_role("button").focus()
    daily = make_daily()
    expect(card).to_contain_text(f"Par {daily.deal.fewest_moves}")
    expect(card.get_by_role("button")).to_be_focused()


def test_the_countdown_ignores_the_devices_clock_and_midnight_fetches_the_new_day(new_page):
    make_daily()
    make_daily("double")
    page = new_page(timezone_id="Asia/Tokyo", locale="en-GB")
    page.clock.install(time=timezone.now() - dt.timedelta(days=400, hours=5))
    page.goto("/")
    next_daily = page.locator(".today-head p")
    expect(next_daily).to_contain_text("at 09:00")
    countdown = next_daily.locator("time").first
    shown = re.fullmatch(r"(?:(\d+):)?(\d+):(\d+)", countdown.inner_text()).groups("0")
    left = dt.datetime.fromisoformat(countdown.get_attribute("datetime")) - timezone.now()
    assert abs(int(shown[0]) * 60 + int(shown[1]) - left.total_seconds() / 60) < 3
    with page.expect_request(lambda request: request.resource_type == "fetch"):
        page.clock.fast_forward(24 * 60 * 60 * 1000)
    # Only the device's clock has moved, so the fresh countdown is still running.
    expect(page.locator("#stale-at [data-countdown]")).to_be_attached()


def test_start_works_after_another_tab_replaced_the_csrf_token(page):
    make_daily()
    page.goto("/")
    page.context.clear_cookies()
    page.get_by_role("button", name="Start Pyramid").click()
    assert started_game(page).mode == "daily"
    assert "403" in page.errors.pop()


def test_start_without_a_connection_says_so_and_can_be_pressed_again(page):
    make_daily()
    make_daily("double")
    page.goto("/", wait_until="networkidle")
    page.context.set_offline(True)
    page.get_by_role("button", name="Start Pyramid").click()
    expect(page.locator(".toast")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    page.get_by_role("button", name="Start Pyramid").click()
    assert started_game(page).mode == "daily"
    assert "INTERNET_DISCONNECTED" in page.errors.pop()


def test_a_guest_changes_their_name_on_the_home_page(page):
    make_account("Nefertari")
    make_daily()
    page.goto("/")
    page.get_by_role("button", name="Start Pyramid").click()
    guest = started_game(page).player
    page.goto("/")
    page.get_by_role("button", name="Change name").click()
    field = page.get_by_role("textbox", name="Your name")
    field.fill("nefertari")
    field.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).not_to_be_empty()
    assert "409" in page.errors.pop()
    field.fill("Imhotep")
    field.press("Enter")
    expect(page.locator("[data-player-name]")).to_have_text(["Imhotep", "Imhotep"])
    guest.refresh_from_db()
    assert guest.name == "Imhotep"


def test_practice_is_winnable_by_default_and_remembers_the_variant(page):
    spare = make_deal("single", spare=True)
    page.goto("/practice/")
    page.get_by_role("radio", name="One-Pass Pyramid").check()
    page.get_by_role("button", name="Deal", exact=True).click()
    assert started_game(page).deal == spare
    page.goto("/practice/")
    expect(page.get_by_role("radio", name="One-Pass Pyramid")).to_be_checked()


def test_a_numbered_deal_is_shared_and_played_in_the_chosen_variant(new_page, server):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/practice/")
    page.get_by_role("radio", name="Double Pyramid").check()
    page.get_by_label("Double Pyramid deal number").fill("1922")
    page.get_by_role("button", name="Share link").click()
    expect(page.locator(".toast")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == f"{server.url}/deal/double/1922/"
    page.get_by_label("Double Pyramid deal number").press("Enter")
    deal = started_game(page).deal
    assert (deal.variant, deal.seed) == ("double", "1922")


def test_a_faulty_deck_is_explained_and_kept_to_be_mended(page):
    *cards, last = Layout.from_seed(CLASSIC, "7").names()
    page.goto("/practice/")
    deck = page.get_by_label("Cards for Pyramid")
    deck.fill(" ".join(cards))
    page.get_by_role("button", name="Play this deck").click()
    expect(page.locator("#deck-error")).to_contain_text(last)
    expect(deck).to_have_value(" ".join(cards))
    deck.fill(" ".join([*cards, last]))
    page.get_by_role("button", name="Play this deck").click()
    assert started_game(page).deal.layout.names() == [*cards, last]
    # A pause in typing may have had the faulty deck read, and refused, once more.
    assert {"400" in error for error in page.errors} == {True}
    page.errors.clear()
