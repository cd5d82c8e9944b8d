"""Chromium, and pages that fail their test if the console shows an error."""

import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.support.skipping import skip_for_lack_of

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE_MS = 30_000
ANIMATED = {"reduced_motion": "no-preference"}
WITH_WORKER = {"service_workers": "allow"}
AFTER_PAINT = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
_DEFAULTS = DESKTOP | {
    "reduced_motion": "reduce",  # Without a GPU, animation is costly.
    "service_workers": "block",  # One makes requests of its own, and hides others from `route`.
}
# The first has no windows or tabs to build, and so takes less CPU.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_FEATURES_OFF = (
    # Each starts processes that no test uses, and together they double the cost of a context.
    "RenderDocument SpareRendererForSitePerProcess WebUIOmniboxAimPopup WebUIOmniboxPopup "
    # Chromium heeds only the last such list, so this repeats what matters of Playwright's.
    "AimEnabled AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades "
    "LensOverlay MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding "
    "PreconnectToSearch ThirdPartyStoragePartitioning"
).split()


def launch_chromium(playwright):
    on_path = filter(None, map(shutil.which, _PROGRAMS))
    return playwright.chromium.launch(
        executable_path=next(on_path, None), args=[f"--disable-features={','.join(_FEATURES_OFF)}"]
    )


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        try:
            chromium = launch_chromium(playwright)
        except Error:
            skip_for_lack_of(
                "Chromium", "put one on PATH, or run `.venv/bin/playwright install chromium`."
            )
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(server, browser):
    """Open a page in a browser context of its own: `new_page(**PHONE).goto("/")`.

    Errors collect in `page.errors`. A test that provokes some must check and clear them.
    """
    pages = []

    def open_page(**options):
        context = browser.new_context(**_DEFAULTS | {"base_url": server.url} | options)
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.errors = errors = []
        context.on("console", lambda line: line.type == "error" and errors.append(line.text))
        context.on("weberror", lambda thrown: errors.append(str(thrown.error)))
        pages.append(page)
        return page

    yield open_page
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()
