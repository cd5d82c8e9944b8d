import click

from benchmarks.rounds import allow_many_sockets
from testbed.load.scratch import scratch_site

MEASURES = ("throughput", "latency", "memory", "scaling", "rush")


@click.command()
@click.option("--sqlite", is_flag=True, help="Measure the default set-up instead.")
@click.option("--rounds", default=1, help="Of each ratio.")
@click.argument("names", nargs=-1, type=click.Choice(MEASURES))
def main(sqlite: bool, rounds: int, names: tuple[str, ...]) -> None:
    """Load one server process on loopback, on a PostgreSQL and a Redis started for the purpose."""
    allow_many_sockets()
    with scratch_site(sqlite=sqlite):
        from benchmarks.load import measures, rush

        for name in names or MEASURES:
            getattr(rush if name == "rush" else measures, name)(rounds)


main()
