"""Preferences, dialogs and sharing, which every page has."""

from playwright.sync_api import expect

from pyramid_web.durations import format_duration

PAGE = "/how-to-play/"
CHOICES = {
    "Theme": ("Dark", "data-theme", "dark"),
    "Suit colours": ("Four", "data-deck", "four"),
    "Playing hand": ("Left", "data-hand", "left"),
    "Card values": ("On", "data-values", "on"),
    "Sound": ("Off", "data-sound", "off"),
    "Stock tracker": ("On", "data-tracker", "on"),
    "Warnings": ("Off", "data-warnings", "off"),
}


def choose(page, setting, choice):
    page.get_by_role("radiogroup", name=setting).get_by_role("radio", name=choice).check()


def insert(page, html):
    page.locator("main").evaluate("(main, html) => main.innerHTML = html", html)


def test_choices_are_remembered_and_reach_other_tabs(page):
    page.goto(PAGE)
    front_tab = page.context.new_page()
    front_tab.goto(PAGE)
    front_tab.get_by_role("button", name="Settings").click()
    for setting, (choice, _, _) in CHOICES.items():
        choose(front_tab, setting, choice)
    front_tab.reload()
    for _, attribute, value in CHOICES.values():
        expect(page.locator("html")).to_have_attribute(attribute, value)
        expect(front_tab.locator("html")).to_have_attribute(attribute, value)


def test_the_theme_follows_the_system_until_it_is_chosen(page):
    page.goto(PAGE)
    root = page.locator("html")
    page.emulate_media(color_scheme="dark")
    expect(root).to_have_attribute("data-theme", "dark")
    page.get_by_role("button", name="Settings").click()
    choose(page, "Theme", "Light")
    expect(root).to_have_attribute("data-theme", "light")
    choose(page, "Theme", "Auto")
    expect(root).to_have_attribute("data-theme", "dark")
    page.mouse.click(5, 400)
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_settings_work_where_storage_is_refused(page):
    page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, name, { get() { throw new Error("refused"); } });"""
    )
    page.goto("/practice/")
    page.get_by_role("button", name="Settings").click()
    choose(page, "Theme", "Dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_copying_works_without_the_clipboard_api_as_on_a_home_network(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.add_init_script(
        """window.realClipboard = navigator.clipboard;
        Object.defineProperty(navigator, "clipboard", { value: undefined });"""
    )
    page.goto(PAGE)
    insert(page, '<button data-copy="ABCD">Copy</button>')
    page.get_by_role("button", name="Copy").click()
    expect(page.locator(".toast")).to_have_text("Copied")
    assert page.evaluate("realClipboard.readText()") == "ABCD"


def test_the_browser_writes_durations_as_the_server_does(page):
    cases = [(ms, d) for ms in (-1, 0, 999, 59_999, 65_007, 3_725_050) for d in range(4)]
    page.goto(PAGE)
    written = page.evaluate(
        """async (cases) => {
            const { formatDuration } = pyramidModules["site/js/time.js"];
            return cases.map((each) => formatDuration(...each));
        }""",
        cases,
    )
    assert written == [format_duration(*case) for case in cases]
