"""A window under WebDriver, used as a player uses it."""

import time

from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
)
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.table_driver import PATIENCE_MS, REDEAL_GUARD_MS

# WebKit's driver gives no console and runs no script ahead of a page, so errors are heard only
# from the first look at each page. They are kept where they outlive it.
_FIND = """
if (!window.isHeard) {
    window.isHeard = true;
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(type, (event) => {
            const said = event.message ?? event.reason ?? event.violatedDirective;
            sessionStorage.errors = `${sessionStorage.errors ?? ""}${type}: ${said}\\n`;
        });
    }
}
const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].find(
    (each) => each.checkVisibility({ visibilityProperty: true }) && each.innerText.includes(text),
);
"""
_TAKE_ERRORS = "const { errors } = sessionStorage; delete sessionStorage.errors; return errors;"
_PASSING = (
    JavascriptException,  # The page was replaced meanwhile.
    ElementClickInterceptedException,  # A result takes no press while it rises.
    ElementNotInteractableException,
)


class Window:
    def __init__(self, driver, site):
        self.driver = driver
        self._site = site

    def visit(self, path):
        self.driver.get(self._site + path)

    def wait_for(self, condition, what):
        wait = WebDriverWait(self.driver, PATIENCE_MS / 1000, 0.05, _PASSING)
        return wait.until(lambda _: condition(), f"{what} never came")

    def find(self, selector, text=""):
        """The first such element that shows, and has this in its text."""
        return self.wait_for(
            lambda: self.driver.execute_script(_FIND, selector, text), f"{selector} {text}"
        )

    def press(self, label):
        def pressed():
            self.find(".button", label).click()
            return True

        self.wait_for(pressed, f"A chance to press {label}")

    def play(self, moves):
        self.find(".pt-table[data-status=active]")
        for move in moves:
            if move == "r":
                time.sleep((REDEAL_GUARD_MS + 20) / 1000)
            for place in ["stock"] if move in ("d", "r") else move.split("+"):
                target = self.find(f'[data-place="{place}"]:not([aria-disabled])')
                ActionChains(self.driver, duration=0).click(target).perform()

    def take_errors(self):
        """What scripts have thrown since it was last asked."""
        return (self.driver.execute_script(_TAKE_ERRORS) or "").splitlines()

    def forget_the_site(self):
        self.visit("/healthz")
        self.driver.delete_all_cookies()
        self.driver.get("about:blank")
