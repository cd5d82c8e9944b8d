"""Every page, dialog and notice on small screens and with large text.

`layout_faults.js` says what a fault is. Each page is loaded once, and then resized.
German and Spanish have the longest words, so each is loaded in those too, on the smallest phone.
"""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect

from dailies.attempts import start_daily
from dailies.models import Daily
from games.rulings import rule
from games.verdicts import Ruling
from pyramid_engine.variants import OPEN
from races import rooms
from tests.browser.preferences import choose
from tests.ghosts import haunting
from tests.races import racing
from tests.support.browser import AFTER_PAINT
from tests.support.factories import make_account, make_daily, win_daily
from tests.words.routes import page_routes
from tests.words.sample_site import make_sample_site

pytestmark = pytest.mark.tour


class Screen(NamedTuple):
    width: int
    height: int
    font: int = 16

    def __str__(self):
        return f"{self.width}x{self.height}, {self.font} px"


TIGHTEST = [Screen(320, 568), Screen(568, 320)]
ZOOMED = Screen(320, 200)
"""1280 x 800 at 400%: the only screen on which a table may scroll."""
SMALL = [*TIGHTEST, ZOOMED, Screen(640, 360), Screen(360, 640, font=32)]
ORDINARY = [
    Screen(360, 640),
    Screen(390, 844),
    Screen(844, 390),
    Screen(768, 1024),
    Screen(1280, 800),
]

# Half as long again as the longest in English.
NOTICES = {
    "pointer": [
        "Tippe auf zwei freie Karten, die zusammen 13 ergeben (A 1, B 11, D 12). Könige gehen "
        "allein. Auch die Karte auf dem Stapel zählt mit. Kein Paar in Sicht? Tippe auf Ziehen.",
        "Verstanden",
    ],
    "hint": [
        "Die Pyramide lässt sich jetzt nicht mehr abräumen. Vor 12 Zügen war das noch möglich.",
        "Dorthin zurückgehen",
        "Ansehen, wo es schiefgegangen ist",
        "Schließen",
    ],
    "stuck": [
        "Keine Züge mehr übrig.",
        "Rückgängig",
        "Zum Anfang",
        "Ansehen, wo es schiefgegangen ist",
    ],
    "link": [
        "Dieses Spiel gehört einem anderen Spieler, oder du bist in der Zwischenzeit abgemeldet "
        "worden.",
        "Neu laden",
    ],
}
REMARK = (
    "Dieses Spiel ist in einem anderen Fenster weitergegangen. Dein letzter Zug in diesem Fenster "
    "wurde nicht gespielt."
)
TOAST = "Der Server ist nicht erreichbar. Prüfe deine Verbindung und versuche es erneut."

TAGS_AND_CLASSES = re.compile(r'<\w+|class="[^"]*"')
PAGE_FAULTS = f"""async ([dialogs, mayScroll]) => {{
    if (document.querySelector(".pt-table, .for-a-room")) await {AFTER_PAINT};
    const faults = layoutFaults.ofPage();
    const scrolls = document.documentElement.scrollHeight > innerHeight;
    if (scrolls && !mayScroll && document.querySelector(".fullscreen")) faults.push("it scrolls");
    return [...faults, ...dialogs.flatMap(layoutFaults.ofDialog)];
}}"""
NOTICE_FAULTS = f"""async ([banners, remark, toasted]) => {{
    const {{ Notices }} = pyramidModules["games/live/notices.js"];
    const {{ toast }} = pyramidModules["site/js/toast.js"];
    const notices = new Notices(document.querySelector(".game"));
    const table = document.querySelector(".pt-table");
    const where = () => {{
        const {{ top, left, width, height }} = table.getBoundingClientRect();
        return String([Math.round(top + scrollY), left, width, height]);
    }};
    await {AFTER_PAINT};
    const before = where();
    const faults = [];
    const look = () => {{
        faults.push(...layoutFaults.ofNotices());
        if (where() !== before) faults.push("the cards moved");
    }};
    look();
    for (const [name, [text, ...labels]] of Object.entries(banners)) {{
        notices.raise(name, {{ text, buttons: labels.map((label) => [label, () => {{}}]) }});
        look();
        notices.lower(name);
    }}
    notices.remark(remark);
    look();
    notices.hush();
    toast(toasted);
    look();
    document.querySelector(".toast").remove();
    return faults;
}}"""


class Inspection:
    """Collects the faults of many pages, so that one run reports them all."""

    def __init__(self, page, server):
        self.page = page
        self.server = server
        self.faults = {}
        self._language = "en"
        self._dialogs_seen = set()
        self._devtools = page.context.new_cdp_session(page)
        page.add_init_script(path=Path(__file__).with_name("layout_faults.js"))

    def sign_in(self, client):
        name = settings.SESSION_COOKIE_NAME
        self.page.context.clear_cookies()
        if cookie := client.cookies.get(name):
            self._set_cookie(name, cookie.value)

    def _set_cookie(self, name, value):
        self.page.context.add_cookies([{"name": name, "value": value, "url": self.server.url}])

    def check_page(self, address, once=None):
        """`once` selects something that shows that the page's scripts have done their work."""
        for language, screens in ("de", TIGHTEST), ("es", TIGHTEST), ("en", SMALL):
            self._open(address, language, once)
            dialogs = self._new_dialogs()
            for screen in screens:
                self._check(screen, PAGE_FAULTS, [dialogs, screen == ZOOMED])

    def _open(self, address, language, once):
        self._language = language
        self._set_cookie(settings.LANGUAGE_COOKIE_NAME, language)
        self.page.goto(address)
        assert self.page.evaluate("document.documentElement.lang") == language, address
        if not once and self.page.locator(".scene-stage:visible").count():
            once = ".pt-target:visible, .table-result:visible"
        if once:
            expect(self.page.locator(once).first).to_be_visible()

    def _new_dialogs(self):
        dialogs = self.page.eval_on_selector_all(
            "dialog", "(all) => all.map((each) => [each.id, each.textContent])"
        )
        new = [name for name, text in dialogs if text not in self._dialogs_seen]
        self._dialogs_seen |= {text for _, text in dialogs}
        return new

    def check_table(self, game, **preferences):
        self.check_page(game.get_absolute_url(), once="[data-status=active]")
        choose(self.page, **preferences)
        for screen in SMALL + ORDINARY:
            self._check(screen, NOTICE_FAULTS, [NOTICES, REMARK, TOAST])

    def _check(self, screen, script, arguments):
        self._devtools.send("Page.setFontSizes", {"fontSizes": {"standard": screen.font}})
        self.page.set_viewport_size({"width": screen.width, "height": screen.height})
        for fault in self.page.evaluate(script, arguments):
            where = f"{self._language}, {screen}"
            self.faults.setdefault(f"{where}: {fault}", urlsplit(self.page.url).path)

    def report(self):
        return "\n".join(f"{address} at {fault}" for fault, address in self.faults.items())


@pytest.fixture
def inspection(page, server):
    return Inspection(page, server)


def client_of(player):
    client = Client()
    if player:
        client.force_login(player)
    return client


def unlike_pages(site):
    """The pages of every route, less those that look like ones already seen at that route."""
    parts_seen = set()
    for client in map(client_of, (site.account, site.guest, None)):
        for route in page_routes():
            for address in route.addresses(site.samples):
                response = client.get(address)
                if response.status_code != 200 or not response.content.startswith(b"<!doctype"):
                    continue
                parts = {(route.pattern, part) for part in TAGS_AND_CLASSES.findall(response.text)}
                if parts - parts_seen:
                    parts_seen |= parts
                    yield client, address


def test_faults_are_noticed(inspection):
    spoilers = """
        h1 { width: 11.5rem; }
        .brand { margin-right: -60px !important; }
        .site-footer a { width: 2ch; }
    """
    inspection.page.route(
        "**/site.css",
        lambda route: route.fulfill(content_type="text/css", body=route.fetch().text() + spoilers),
    )
    inspection.check_page("/account/signup/")
    report = inspection.report()
    assert "360x640, 32 px: it scrolls sideways" in report
    assert "568x320, 16 px: it scrolls sideways" not in report
    assert '"Pyramid Arena" is under "Sign in"' in report
    assert 'the word "Rules" is broken' in report
    assert 'de, 320x568, 16 px: the word "Regeln" is broken' in report


@pytest.mark.timeout(600)
def test_every_page_and_dialog_fits(inspection):
    site = make_sample_site()
    challenge = haunting.make_challenge(site.guest)
    attempt = haunting.play(haunting.attempt(site.account, challenge), time_ms=1000)
    daily = win_daily(site.account, Daily.objects.get(variant="double"), time_ms=1000)
    for game in attempt, daily:
        assert rule(game.pk, Ruling.STRUCK)
    site.samples["game_id"].insert(0, attempt.pk)
    site.samples["code"].insert(0, challenge.code)
    for client, address in unlike_pages(site):
        inspection.sign_in(client)
        inspection.check_page(address)

    # What only scripts draw, on pages that the tour cannot tell apart.
    host = make_account("Ben")
    inspection.sign_in(client_of(host))
    lobby = racing.make_room(host, site.guest)
    inspection.check_page(lobby.get_absolute_url(), once=".lobby-racers li")
    racing.stock_deals(variant="open")
    waiting, practice = rooms.quick_race(host, OPEN), haunting.practice(host)
    inspection.check_page(f"{waiting.get_absolute_url()}practice/{practice.pk}/")
    running = racing.make_running(make_account("Cleo"), make_account("Dina"))
    inspection.check_page(running.get_absolute_url(), once=".watch-racers li")
    inspection.sign_in(client_of(site.account))
    inspection.check_page(daily.get_absolute_url(), once=".game-summary .notice")
    assert not inspection.faults, inspection.report()


def test_no_notice_covers_or_moves_a_card(inspection):
    me, rival = make_account("Ada"), make_account("Ben")
    inspection.sign_in(client_of(me))
    inspection.check_table(haunting.practice(me, "open"))
    inspection.check_table(start_daily(me, make_daily("double")), hand="left")
    inspection.check_table(haunting.attempt(me, haunting.make_challenge(rival)))
    inspection.check_table(racing.make_running(me, rival, variant="double"), hand="right")
    # This one has the least room: a tracker, and word of the race under way.
    inspection.check_table(haunting.practice(me, "single"), tracker="on")
    assert not inspection.faults, inspection.report()
