"""axe-core on every kind of page: light on a phone, and dark on a desktop.

A page also fails if it scrolls sideways or logs an error to the console.
"""

import datetime as dt

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect

from dailies.attempts import start_daily
from games.boards.periods import today
from games.live import play_moves
from players.names import MAX_NAME_LENGTH
from practice.new_games import start_practice
from tests.browser.preferences import choose
from tests.browser.table_driver import TableDriver
from tests.ghosts import haunting
from tests.players.accounts import client_of
from tests.players.devices.moving import transfer
from tests.races import racing
from tests.support.browser import DESKTOP, PHONE
from tests.support.coaching import play_carelessly, resigned_game
from tests.support.factories import make_account, make_daily, make_deal, make_guest, win_daily
from tests.tournaments import evening

pytestmark = pytest.mark.tour

LOOKS = {"light": PHONE["viewport"], "dark": DESKTOP["viewport"]}
WIDEST_NAME = "W" * MAX_NAME_LENGTH
FINDINGS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    const found = violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}`));
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth > clientWidth) found.push(`scrolls sideways to ${scrollWidth} px`);
    return found;
}"""


def findings(page, theme):
    page.set_viewport_size(LOOKS[theme])
    page.emulate_media(color_scheme=theme)
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
    return page.evaluate(FINDINGS)


class Tour:
    """Collects the findings of many pages, so that one run reports them all."""

    def __init__(self, page, server):
        self.page = page
        self.server = server
        self.found = []

    def sign_in(self, player):
        client = Client()
        client.force_login(player)
        name = settings.SESSION_COOKIE_NAME
        cookie = {"name": name, "value": client.cookies[name].value, "url": self.server.url}
        self.page.context.add_cookies([cookie])

    def visit(self, path, once=None, status=200):
        """`once` selects something that shows that the page's scripts have done their work."""
        assert self.page.goto(path).status == status, path
        if status != 200:
            assert str(status) in self.page.errors.pop()
        self.check(once)

    def check(self, once=None):
        page = self.page
        if once:
            expect(page.locator(once).first).to_be_visible()
        if page.evaluate("typeof axe") == "undefined":
            page.evaluate(AXE_SCRIPT)
        for theme in LOOKS:
            self.found += [f"{page.url} ({theme}): {each}" for each in findings(page, theme)]


@pytest.fixture
def tour(new_page, server):
    return Tour(new_page(), server)


@pytest.fixture
def me(tour):
    player = make_account(WIDEST_NAME)
    tour.sign_in(player)
    return player


def test_the_tour_notices_faults(tour):
    tour.page.goto("/account/signup/")
    tour.page.locator("main").evaluate(
        """main => {
            main.innerHTML = "<button></button>";
            main.style.width = "400px";
        }"""
    )
    tour.check()
    faults = {each.split(" ", 1)[1].split(" at ")[0] for each in tour.found}
    assert faults == {
        "(light): button-name",
        "(light): scrolls sideways to 400 px",
        "(dark): button-name",
    }


def test_a_first_visit_to_an_empty_site(tour):
    for path in "/", "/how-to-play/", "/races/", "/archive/", "/account/", "/account/signup/":
        tour.visit(path)
    tour.page.get_by_role("button", name="Settings").click()
    tour.check(once="dialog[open]")
    tour.visit("/account/password/reset/")
    tour.visit("/privacy/")
    tour.visit("/nowhere/", status=404)
    tour.visit("/race/NOSUCH/", status=404)
    assert tour.found == []


def test_boards_and_players(tour, me):
    rival, guest = make_account("Ada"), make_guest()
    past = make_daily(day=today() - dt.timedelta(days=2), index=1)
    daily = make_daily()
    for index, player in enumerate((rival, me, guest)):
        win_daily(player, daily, time_ms=60_000 + 9000 * index, wasted_moves=index)
    play_moves(start_daily(me, make_daily("double")), ["d"], [900])
    play_moves(start_practice(me, make_deal()), ["d"], [900])
    racing.make_finished({rival: 1000, me: None}, public=True)
    for path in (
        "/",
        "/practice/",
        "/leaderboards/",
        f"/leaderboards/daily/classic/{past.date}/",
        "/leaderboards/points/all/",
        "/leaderboards/streaks/",
        "/leaderboards/ratings/classic/",
        "/archive/",
        me.get_absolute_url(),
        rival.get_absolute_url(),
        f"/report/player/{rival.pk}/",
        "/account/",
        "/account/password/change/",
        "/account/delete/",
    ):
        tour.visit(path)
    tour.visit(f"/archive/classic/{past.date}/line/", once="[data-place]")
    tour.sign_in(guest)
    tour.visit("/account/")
    tour.page.goto("/")
    tour.page.get_by_role("button", name="Change name").click()
    tour.check(once="dialog[open]")
    assert tour.found == []


def test_moving_to_another_device(tour):
    page, guest = tour.page, make_guest()
    code = transfer(client_of(make_account(WIDEST_NAME)))
    client_of(guest)
    tour.sign_in(guest)
    tour.visit("/account/recovery-code/")
    page.get_by_role("button", name="Make a recovery code").click()
    tour.check(once="#code")
    tour.visit("/account/devices/")
    page.get_by_role("button", name="Show a code").click()
    tour.check(once=".code-qr")
    tour.visit("/move/")
    page.get_by_label("Code or recovery code").fill(code)
    page.keyboard.press("Enter")
    tour.check(once=".notice.teal")
    assert tour.found == []


def test_the_apis_own_page(tour):
    # It is Swagger UI, which has one theme.
    tour.page.goto("/api/v1/docs")
    tour.page.locator(".opblock-summary-control").first.click()
    expect(tour.page.locator(".responses-table")).to_be_visible()
    tour.page.evaluate(AXE_SCRIPT)
    tour.page.set_viewport_size(PHONE["viewport"])
    assert tour.page.evaluate(FINDINGS) == []


def test_tables(tour, me):
    playing = start_daily(me, make_daily("double"))
    tour.visit(playing.get_absolute_url(), once="[data-status=active]")
    tour.page.keyboard.press("?")
    tour.check(once="dialog[open]")
    tour.page.keyboard.press("Escape")
    TableDriver(tour.page).control("Give up").click()
    tour.check(once="dialog[open]")
    won = win_daily(me, make_daily())
    tour.visit(won.get_absolute_url(), once="[data-share]:visible")
    tour.visit(f"/games/{won.pk}/review/", once="main form")
    deal = make_deal(index=4)
    finished = resigned_game(me, deal, play_carelessly(deal.layout))
    tour.visit(f"/games/{finished.pk}/review/", once=".review-moment")
    tour.visit(f"/games/{finished.pk}/review/expert/", once=".replay [data-place]")
    tour.visit("/how-to-play/lesson/3/", once="[data-place]")
    assert tour.found == []


def test_a_practice_table_with_its_tracker_and_given_up(tour):
    page = tour.page
    table = TableDriver(page).open_deal("classic", "1")
    choose(page, tracker="on")
    table.play("d d")
    table.wait_until_saved()
    tour.check(once="[data-part=tracker] li")
    page.keyboard.press("g")
    page.get_by_role("alertdialog").get_by_role("button", name="Give up").click()
    tour.check(once="[data-part=result]")
    page.get_by_role("link", name="Replay").click()
    tour.check(once=".replay [data-place]")
    assert tour.found == []


def test_offline_practice(tour):
    tour.visit("/offline/play/?variant=double", once="[data-status=active]")
    TableDriver(tour.page).play("d")
    tour.visit("/practice/", once="#offline-practice")
    tour.visit("/offline/", once="[data-signal=on]")
    tour.page.get_by_role("link", name="Resume").click()
    TableDriver(tour.page).wait_until_dealt().control("Menu").click()
    tour.check(once="dialog[open]")
    tour.page.get_by_role("button", name="Give up").click()
    tour.page.get_by_role("alertdialog").get_by_role("button", name="Give up").click()
    tour.check(once="[data-part=result]")
    assert tour.found == []


def test_tournaments(tour, me):
    ada = make_account("Ada")
    cup = evening.make_lobby(me, me, ada)
    tour.visit("/tournaments/")
    tour.visit(cup.get_absolute_url(), once=".hall-entrants li")
    tour.page.get_by_role("button", name="Change", exact=True).click()
    tour.check(once="dialog[open]")
    tour.page.goto("about:blank")  # Or it would load itself again after each round.
    evening.play_round(cup, {me: 900, ada: -1})
    tour.visit(cup.get_absolute_url(), once=".hall-result")
    tour.visit(f"{cup.get_absolute_url()}round/1/")
    evening.play_round(cup, {me: 900, ada: 0})
    tour.visit(cup.get_absolute_url(), once=".podium")
    assert tour.found == []


def test_races_and_ghosts(tour, me):
    ada, ben = make_account("Ada"), make_account("Ben")
    invitation = racing.make_room(ada, public=True)
    tour.visit("/races/", once=".race-list")
    tour.visit(invitation.get_absolute_url(), once=".lobby-racers li")
    race = racing.make_room(me, ben)
    tour.visit(race.get_absolute_url(), once=".lobby-racers li")
    race = racing.make_running(me, ada, ben)
    tour.visit(race.get_absolute_url(), once="[data-status=active]")
    racing.finish(race, {me: 900})
    tour.visit(race.get_absolute_url(), once=".watch-racers [data-state=won]")
    expect(tour.page.get_by_role("heading", name="Cleared in")).to_be_visible()
    racing.finish(race, {ada: 1000, ben: None})
    tour.visit(race.get_absolute_url(), once=".chart")
    challenge = haunting.make_challenge(ada)
    tour.visit(challenge.get_absolute_url())
    tour.page.get_by_role("button", name="Start").click()
    tour.check(once="[data-status=active]")
    assert tour.found == []
