"""What scripts write in Chromium, in the pseudo-language, however briefly it is shown."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.table_driver import KeyDriver
from tests.races.racing import stock_deals
from tests.words.misses import NOT_TO_TRANSLATE, TEXT_ATTRIBUTES, english_words
from tests.words.pseudo_language import pseudo

# It begins once the server's HTML is parsed, which is just before the modules run.
NOTE_WHAT_SCRIPTS_WRITE = """([attributes, notToTranslate]) => {
    const note = (node) => {
        if ((node instanceof Element ? node : node.parentElement)?.closest(notToTranslate)) return;
        if (node instanceof Text) noteText(node.data);
        if (!(node instanceof Element)) return;
        for (const name of attributes) noteText(node.getAttribute(name));
        node.childNodes.forEach(note);
    };
    const seen = new Set([null]);
    const noteText = (text) => seen.has(text) || (seen.add(text) && written(text));
    const observer = new MutationObserver((changes) => {
        for (const { target, addedNodes, attributeName } of changes) {
            if (attributeName) noteText(target.getAttribute(attributeName));
            addedNodes.forEach(note);
        }
    });
    const watched = { subtree: true, childList: true, attributeFilter: attributes };
    document.addEventListener("readystatechange", () => observer.observe(document, watched));
}"""


@pytest.fixture
def written():
    return set()


@pytest.fixture
def new_player(new_page, start_server, pseudo_locale_path, written):
    """A guest's page, on a server that speaks the pseudo-language."""
    server = start_server(
        DJANGO_SETTINGS_MODULE="tests.words.pseudo_settings", PSEUDO_LOCALE_PATH=pseudo_locale_path
    )
    arguments = json.dumps([TEXT_ATTRIBUTES, NOT_TO_TRANSLATE])

    def open_page(name):
        page = new_page(base_url=server.url, reduced_motion="reduce")
        page.expose_function("written", lambda text: written.add(text))
        page.add_init_script(f"({NOTE_WHAT_SCRIPTS_WRITE})({arguments})")
        token = page.request.get("/api/v1/session").json()["csrf_token"]
        page.request.post(
            "/api/v1/session/name", data={"name": name}, headers={"X-CSRFToken": token}
        )
        return page

    return open_page


def press(page, name):
    page.get_by_role("button", name=pseudo(name), exact=True).click()


def test_a_race_from_the_lobby_to_the_replay(new_player, written):
    (deal,) = stock_deals()
    host, rival = new_player("Ада"), new_player("Борис")
    host.goto("/races/")
    press(host, "Open a room")
    host.wait_for_url("**/race/*/")
    code = host.url.split("/")[-2]
    rival.goto(host.url)
    press(rival, "Join the race")
    host.locator(".lobby-racers [data-part=remove]:visible").click()
    press(host, "Cancel")
    host.locator(".lobby-limit select").select_option(index=1)
    press(rival, "I’m ready")
    expect(host.locator("[data-part=race-news]")).to_contain_text(pseudo("is ready."))
    press(host, "I’m ready")

    table = KeyDriver(host).wait_until_dealt()
    game_id = host.request.get(f"/api/v1/races/{code}").json()["game"]
    table.play([*deal.line.split()[:8], "u"])
    expect(host.locator(".game")).to_contain_text(pseudo("Move taken back."))
    for key in "f p l 2 3 k Escape".split():
        host.keyboard.press(key)
    for page in host, rival:
        page.locator(".pt-table").press("g")
        page.locator("#confirm-dialog [value=yes]").click()
    expect(host.locator(".race-outcome")).to_be_visible()

    host.goto(f"/games/{game_id}/replay/")
    for name in "Step forward", "Play", "To the end":
        press(host, name)
    host.evaluate("document.body.append('Overlooked')")
    expect(host.locator("[data-part=caption]")).to_have_text(pseudo("The game ended here"))

    for heard in "They can watch", "of spades", "WASTE", "Step":
        assert any(pseudo(heard) in text for text in written), heard
    misses = {text for text in written if set(english_words(text, [code]))}
    assert misses == {"Overlooked"}
