"""What `serve` does before the first request, with a one-line cause for each way it can fail."""

import errno
import os
import socket
from collections.abc import Callable

from django.core.management import call_command
from django.db import connection

from pyramid_site.routing import build_application
from pyramid_site.server import ArenaServer


class CannotStartError(Exception):
    pass


def serve(host: str, port: int, say: Callable[[str], None]) -> None:
    listener = _listen(host, port)
    port = listener.getsockname()[1]
    call_command("migrate", verbosity=0)
    connection.close()
    ArenaServer(
        build_application(), listener, lambda: say(f"Pyramid Arena is at http://{host}:{port}/")
    ).run()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotStartError(f"Port {port} is in use. Choose another with --port.") from error
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise CannotStartError(f"Cannot listen on {host}, port {port}: {cause}.") from error
    listener.setblocking(False)
    return listener
