"""The `pyramid-arena` command."""

import click

from pyramid_site.cli.autoplay import autoplay
from pyramid_site.cli.deal import deal
from pyramid_site.cli.manage import manage
from pyramid_site.cli.serve import serve
from pyramid_site.cli.solve import solve
from pyramid_site.cli.verify import verify


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pyramid-arena")
def main() -> None:
    """Pyramid Solitaire against other people."""


for command in (serve, deal, verify, solve, autoplay, manage):
    main.add_command(command)
