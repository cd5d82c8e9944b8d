"""A guest moves to a new phone."""

from datetime import timedelta

import time_machine
from django.conf import settings
from django.utils import timezone
from playwright.sync_api import expect

from tests.clubs.clubbing import NAME, make_club
from tests.players.accounts import client_of
from tests.players.devices.moving import transfer
from tests.support.browser import PHONE
from tests.support.factories import make_daily, make_guest, win_daily


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def phone_of(player, new_page, server):
    page = new_page(**PHONE)
    key = client_of(player).session.session_key
    cookie = {"name": settings.SESSION_COOKIE_NAME, "value": key, "url": server.url}
    page.context.add_cookies([cookie])
    return page


def test_a_guest_with_a_streak_and_a_club_moves_to_a_second_browser(new_page, server):
    guest = make_guest()
    for days_ago in (2, 1, 0):
        with time_machine.travel(timezone.now() - timedelta(days=days_ago)):
            win_daily(guest, make_daily(index=days_ago))
    make_daily("double")
    make_club(guest)
    old, new = phone_of(guest, new_page, server), phone_of(make_guest(), new_page, server)
    old.goto("/account/")
    press(old, "Show a code")
    code = old.locator("#code").inner_text()

    new.goto("/")
    press(new, "Change name")
    new.get_by_role("textbox", name="Your name").fill(guest.name)
    press(new, "Save")
    new.get_by_role("link", name="Enter a code").click()
    assert "409" in new.errors.pop()
    new.get_by_label("Code or recovery code").fill(code.lower().replace("-", " "))
    press(new, "Continue")
    press(new, f"Continue as {guest.name}")
    expect(new.get_by_text(f"You are now {guest.name}")).to_be_visible()
    expect(new.locator("main")).to_contain_text("3-day streak")
    expect(new.locator("main")).to_contain_text(NAME)
    expect(old.get_by_text("You are signed in there too")).to_be_visible()
    expect(old.locator("#code")).to_have_count(0)

    new.goto("/account/devices/")
    press(new, "Sign out")
    expect(new.get_by_text("1 device is signed out.")).to_be_visible()
    assert old.request.get("/api/v1/session").json()["player"] is None


def test_a_link_waits_for_a_press_and_an_iphones_app_offers_to_take_its_code(page):
    guest = make_guest()
    make_daily()
    make_daily("double")
    code, sent = transfer(client_of(guest)), []
    page.on("request", lambda request: sent.append(request.headers.get("referer", "")))
    page.goto(f"/move/#{code}")
    expect(page.get_by_role("button", name=f"Continue as {guest.name}")).to_be_visible()
    assert code not in " ".join([page.url, *sent])

    offer = page.get_by_role("link", name="Enter a code")
    page.goto("/")
    expect(offer).to_have_count(0)
    page.add_init_script("navigator.standalone = true")
    page.reload()
    offer.click()
    page.get_by_label("Code or recovery code").fill(code)
    press(page, "Continue")
    press(page, f"Continue as {guest.name}")
    expect(page.get_by_text(f"You are now {guest.name}")).to_be_visible()
    expect(offer).to_have_count(0)
