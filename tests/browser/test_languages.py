"""Playing in each language, as the browser or the switch chooses."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_driver import TableDriver, TouchDriver
from tests.races.racing import stock_deals
from tests.support.browser import PHONE
from tests.support.factories import make_daily
from translating.catalogues import Catalogue


def said(locale, english, domain="django"):
    translation = Catalogue(locale[:2], domain).read()[english].string
    assert translation != english
    return translation


@pytest.mark.parametrize(
    ("locale", "suit", "time"),
    [
        ("es-MX", "picas|corazones|diamantes|tréboles", r"\d:\d\d,\d"),
        ("de-DE", "Pik|Herz|Karo|Kreuz", r"\d:\d\d,\d"),
        ("ja-JP", "スペード|ハート|ダイヤ|クラブ", r"\d:\d\d\.\d"),
    ],
    ids=["es", "de", "ja"],
)
def test_the_daily_is_won_in_the_browsers_language(new_page, locale, suit, time):
    line = make_daily().deal.line.split()
    page = new_page(**PHONE, locale=locale)
    table = TouchDriver(page).open_new_game(mode="daily", variant="classic")
    expect(page.locator("html")).to_have_attribute("lang", locale[:2])
    expect(table.place(27)).to_have_accessible_name(re.compile(suit))
    expect(table.part("announcer")).to_contain_text(
        said(locale, "Your cards are dealt.", "djangojs")
    )

    table.play(line)

    table.wait_for_status("won")
    expect(table.part("result-title")).to_have_text(said(locale, "Pyramid cleared!", "djangojs"))
    expect(table.part("result-time")).to_have_text(re.compile(time))
    expect(table.part("summary").get_by_role("button", name=said(locale, "Share"))).to_be_visible()


def test_the_switch_keeps_the_game_and_outlasts_the_page(new_page):
    page = new_page(locale="de-DE")
    table = TableDriver(page).open_deal("classic", "1")
    table.play("d d")
    table.wait_until_saved()
    page.locator(".table-bar [data-open-settings]").click()
    page.get_by_role("button", name="日本語").click()
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    expect(table.counter).to_have_text("2")
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    page.get_by_role("contentinfo").get_by_role("button", name="English").click()
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_racers_in_one_room_each_read_their_own(new_page):
    stock_deals(2)
    pages = {locale: new_page(locale=locale) for locale in ("de-DE", "ja-JP")}
    host, guest = pages.values()

    def press(locale, english, domain="django"):
        name = said(locale, english, domain)
        pages[locale].get_by_role("button", name=name, exact=True).click()

    host.goto("/races/")
    press("de-DE", "Open a room")
    guest.goto(host.locator("[data-copy^=http]").first.get_attribute("data-copy"))
    press("ja-JP", "Join the race")
    for locale in pages:
        press(locale, "I’m ready", "djangojs")
    for locale, page in pages.items():
        TableDriver(page).wait_until_dealt()
        page.keyboard.press("g")
        page.get_by_role("alertdialog").get_by_role("button", name=said(locale, "Give up")).click()
    for locale, page in pages.items():
        expect(page.get_by_role("button", name=said(locale, "Rematch"))).to_be_visible()
