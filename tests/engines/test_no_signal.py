"""Each engine tells a service worker of a failed request in its own way."""

import pytest

pytestmark = pytest.mark.engines


def test_the_site_opens_and_deals_with_the_server_stopped(window, start_server):
    server, driver = start_server(), window.driver
    driver.get(f"{server.url}/about/")
    is_kept = "return Boolean(navigator.serviceWorker.controller)"
    window.wait_for(lambda: driver.execute_script(is_kept), "The worker")
    server.stop()
    driver.get(f"{server.url}/races/")
    window.find("b", "No connection")
    window.press("Play")
    window.play(["d"])
    window.find(".scene [data-part=moves]", "1")
