"""An empty site for a benchmark, which this process stages and its servers share."""

import logging
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.core.management import call_command

from pyramid_site.cli.manage import set_up_django
from testbed.services import started_services


@contextmanager
def scratch_site(*, sqlite: bool) -> Iterator[None]:
    """Import nothing that needs Django before this."""
    with ExitStack() as stack:
        os.environ.update(
            PYRAMID_DATA_DIR=stack.enter_context(tempfile.TemporaryDirectory()),
            PYRAMID_RATE_LIMITS="off",
            PYRAMID_PREPARE_AHEAD="off",
            DATABASE_URL="",
            REDIS_URL="",
        )
        if not sqlite:
            os.environ.update(stack.enter_context(started_services()))
        set_up_django()
        logging.getLogger("httpx").setLevel(logging.WARNING)
        from django.db import connection

        from games import solver_pool

        stack.callback(solver_pool.close)
        stack.callback(connection.close)
        call_command("migrate", verbosity=0)
        yield
