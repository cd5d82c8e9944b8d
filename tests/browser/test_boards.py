"""The boards, the archive, the admin and the API's page, in a real browser."""

import json
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from playwright.sync_api import expect

from dailies.models import Daily
from games.models import Game
from testbed.waiting import wait_until
from tests.browser.table_driver import TableDriver
from tests.leaderboards.playing import store_crowd
from tests.support.browser import PHONE
from tests.support.factories import PASSWORD, make_account, make_daily, win, win_daily


def names_on(page):
    return page.get_by_role("table", name="The board").locator("bdi")


def test_todays_board_updates_while_it_is_open(new_page):
    daily = make_daily()
    win_daily(make_account("Ada"), daily)
    page = new_page(**PHONE)
    page.goto("/leaderboards/")
    page.get_by_text("First attempts · Everyone").tap()
    page.get_by_role("link", name="Accounts").focus()

    win_daily(make_account("<i>Ben</i>"), daily, time_ms=40_000)

    expect(names_on(page)).to_have_text(["<i>Ben</i>", "Ada"])
    expect(page.get_by_role("link", name="Accounts")).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_at_midnight_the_first_page_moves_on_and_a_later_one_stays_with_its_deal(new_page):
    daily = make_daily()
    store_crowd(daily, 51)
    first, second = new_page(), new_page()
    sockets = []
    second.route_web_socket("**/ws/leaderboards/**", lambda socket: sockets.append(socket))
    first.goto("/leaderboards/daily/classic/today/")
    second.goto("/leaderboards/daily/classic/today/?page=2")
    expect(names_on(second)).to_have_text(["P50"])

    wait_until(lambda: second.evaluate("true") and sockets)
    news = {"type": "board", "phase": "closing", "is_on_board": False, "watching": 1, "parts": {}}
    sockets[0].send(json.dumps(news))
    second.wait_for_url(f"**/classic/{daily.date}/?page=2")

    with transaction.atomic():
        Daily.objects.update(date=daily.date - timedelta(days=1))
        make_daily(index=1)
    expect(first.get_by_text("First place is free")).to_be_visible()


def test_from_the_archive_to_a_winning_line_a_game_and_its_share_text(new_page):
    past = make_daily(day=timezone.now().date() - timedelta(days=2))
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"/archive/classic/{past.date:%Y-%m}/")

    page.get_by_role("link", name="Winning line").click()
    page.wait_for_url("**/line/")
    page.get_by_role("button", name="To the end").click()
    expect(page.locator(".scene [data-part=moves]")).to_have_text(str(past.deal.fewest_moves))

    page.get_by_role("button", name="Play it").click()
    TableDriver(page).wait_until_dealt()
    game = Game.objects.get()
    assert (game.deal.daily, game.standing) == (past, "practice")

    win(game, wasted_moves=1)
    page.reload()
    expect(page.locator(".game-summary")).to_contain_text("Gold · 1 over par")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    shared = page.evaluate("navigator.clipboard.readText()")
    assert "· 1 over par" in shared
    assert shared.endswith(f"/leaderboards/daily/classic/{past.date}/")


def test_an_admin_approves_a_held_result(page, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    make_account("Host", is_staff=True, is_superuser=True)
    held = win_daily(make_account("Ada"), make_daily(), time_ms=2000)
    page.goto("/admin/games/game/")
    page.get_by_label("Name").fill("Host")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()

    page.get_by_role("link", name="Held results").click()
    page.get_by_role("link", name=held.pk).click()
    expect(page.get_by_text("Between moves: shortest")).to_be_visible()
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_text("Approved: 1.")).to_be_visible()

    page.goto("/leaderboards/")
    expect(names_on(page)).to_have_text(["Ada"])


def test_the_api_page_is_served_from_the_site_and_can_write(page, server):
    make_daily()
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/api/v1/docs")
    expect(page.locator('[data-path="/api/v1/leaderboards/streaks"]')).to_be_visible()

    page.locator('[data-path="/api/v1/games"]').click()
    page.get_by_role("button", name="Try it out").click()
    page.locator("textarea.body-param__text").fill('{"mode": "daily", "variant": "classic"}')
    page.get_by_role("button", name="Execute").click()

    expect(page.locator(".live-responses-table tbody .response-col_status")).to_have_text("200")
    assert Game.objects.count() == 1
    assert all(url.startswith((server.url, "data:", "blob:")) for url in requested)
