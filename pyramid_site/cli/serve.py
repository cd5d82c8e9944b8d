import click

from pyramid_site.cli.manage import set_up_django


@click.command()
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets your network join."
)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def serve(host: str, port: int) -> None:
    """Migrate the database, then serve the site."""
    set_up_django()
    from pyramid_site import starting_up  # Needs Django set up.

    try:
        starting_up.serve(host, port, click.echo)
    except starting_up.CannotStartError as error:
        raise click.ClickException(str(error)) from error
