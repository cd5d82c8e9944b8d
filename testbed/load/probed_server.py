"""The site, or the echo baseline, under the same Daphne. SIGUSR1 prints what it still holds."""

import gc
import signal
import socket
import sys
from typing import Any

from channels.generic.websocket import AsyncJsonWebsocketConsumer

from pyramid_site.cli.manage import set_up_django

PER_GAME = ("GameSocket", "RaceSocket", "LiveGame", "BoundedWebSocket")


class Echo(AsyncJsonWebsocketConsumer):
    """A stock consumer at its quickest: no database, no session and no channel layer."""

    channel_layer_alias = "none"

    async def receive_json(self, content: Any, **_: Any) -> None:
        await self.send_json(content | {"type": "ack"})


def report_leftovers(*_: Any) -> None:
    gc.collect()
    print(sum(type(each).__name__ in PER_GAME for each in gc.get_objects()), flush=True)


def main(kind: str, descriptor: int) -> None:
    set_up_django()
    from pyramid_site import server
    from pyramid_site.routing import build_application
    from pyramid_web import background

    signal.signal(signal.SIGUSR1, report_leftovers)
    echo: Any = Echo.as_asgi()
    if kind == "echo":
        background._services.clear()  # The site's chores are no part of the baseline.
    server.run(echo if kind == "echo" else build_application(), socket.socket(fileno=descriptor))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
