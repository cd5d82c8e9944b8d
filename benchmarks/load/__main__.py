import logging
import os
import tempfile
from contextlib import ExitStack

import click
from django.core.management import call_command

from benchmarks.rounds import allow_many_sockets
from pyramid_site.cli.manage import set_up_django
from testbed.services import started_services

MEASURES = ("throughput", "latency", "memory", "scaling", "rush")


@click.command()
@click.option("--sqlite", is_flag=True, help="Measure the default set-up instead.")
@click.option("--rounds", default=1, help="Of each ratio.")
@click.argument("names", nargs=-1, type=click.Choice(MEASURES))
def main(sqlite: bool, rounds: int, names: tuple[str, ...]) -> None:
    """Load one server process on loopback, on a PostgreSQL and a Redis started for the purpose."""
    allow_many_sockets()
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

        from benchmarks.load import measures, rush
        from games import solver_pool

        stack.callback(solver_pool.close)
        stack.callback(connection.close)
        call_command("migrate", verbosity=0)
        for name in names or MEASURES:
            getattr(rush if name == "rush" else measures, name)(rounds)


main()
