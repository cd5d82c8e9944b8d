from contextlib import ExitStack

import pytest

from tests.engines.launching import LAUNCHERS
from tests.engines.window import Window


@pytest.fixture(scope="session")
def _launched():
    """Gives an engine's driver by its name, launching it the first time."""
    running = {}
    with ExitStack() as stack, pytest.MonkeyPatch.context() as patch:
        # Selenium Manager would download drivers, and report its use.
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")

        def launch(name):
            if name not in running:
                running[name] = stack.enter_context(LAUNCHERS[name]())
            return running[name]

        yield launch


@pytest.fixture
def new_window(server, _launched):
    """A first visit in the engine named. The test fails if a script reports an error."""
    windows = []

    def open_window(name):
        windows.append(Window(_launched(name), server.url))
        return windows[-1]

    yield open_window
    errors = [error for window in windows for error in window.take_errors()]
    for each in windows:
        each.forget_the_site()
    assert errors == []


@pytest.fixture(params=LAUNCHERS)
def window(request, new_window):
    return new_window(request.param)
