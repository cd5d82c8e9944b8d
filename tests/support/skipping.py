import os
from contextlib import contextmanager

import pytest

from testbed.services import MissingProgramError


def skip_for_lack_of(thing, how_to_get_it):
    """Skip a test that cannot run here. In CI, where everything is installed, fail instead."""
    reason = f"{thing} is missing: {how_to_get_it}"
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@contextmanager
def skipping_if_missing():
    try:
        yield
    except MissingProgramError as missing:
        skip_for_lack_of(missing.program, missing.advice)
