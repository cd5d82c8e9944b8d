import os
import socket
import time

import pytest


def wait_until(condition, what="the condition", timeout=60):
    """Poll until `condition()` gives something true, and give that."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what}.")
        time.sleep(0.05)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def skip_for_lack_of(thing, how_to_get_it):
    """Skip a test that cannot run here. In CI, where everything is installed, fail instead."""
    reason = f"{thing} is missing: {how_to_get_it}"
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
