import socket
import sys

import click

from pyramid_site import supervisor
from pyramid_site.cli.manage import set_up_django


@click.command()
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets your network join."
)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option(
    "--processes", type=click.IntRange(1, 64), default=1, help="More than one needs REDIS_URL."
)
@click.option("--fd", type=int, hidden=True, help="The supervisor's listening socket.")
def serve(host: str, port: int, processes: int, fd: int | None) -> None:
    """Migrate the database, then serve the site."""
    if processes > 1 and sys.platform == "win32":
        raise click.UsageError(
            "--processes does not work on Windows, where processes cannot inherit a socket. "
            "Leave it out, or run one `serve` for each port behind a proxy."
        )
    set_up_django()
    # These import models, and so need Django set up.
    from pyramid_site import metrics_page, routing, server, starting_up

    if fd is None:
        try:
            listener = starting_up.listen(host, port)
            starting_up.check_settings(processes)
            starting_up.migrate()
        except starting_up.CannotStartError as error:
            raise click.ClickException(str(error)) from error
        click.echo(starting_up.greeting(host, listener.getsockname()[1]))
    else:
        supervisor.stop_with_supervisor()
        listener = socket.socket(fileno=fd)
    starting_up.allow_own_hosts(host)
    starting_up.link_to_own_hosts(host, listener.getsockname()[1])
    if processes == 1:
        server.run(routing.build_application(), listener, is_supervised=fd is not None)
    else:
        with metrics_page.shared_by_children():
            supervisor.supervise(listener, host, processes)
