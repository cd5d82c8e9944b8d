"""Sends each connection to the static files, to Django or to a websocket."""

import asyncio
from typing import Any

from channels.routing import URLRouter
from django.core.handlers.asgi import ASGIHandler
from django.urls import re_path

from players.sockets import with_player
from pyramid_site.discovery import app_modules
from pyramid_site.origins import deny, only_own_origin
from pyramid_site.static_files import with_static_files
from pyramid_web import background
from pyramid_web.asgi import Application, Receive, Scope, Send

# Each takes a thread and a database connection; the rest wait their turn without either.
CONCURRENT_REQUESTS = 8


def build_application() -> Application:
    pages = with_static_files(_in_turn(ASGIHandler()))
    unknown: Any = deny
    routes = [route for module in app_modules("routing") for route in module.websocket_urlpatterns]
    router: Any = URLRouter([*routes, re_path("", unknown)])
    sockets = only_own_origin(with_player(router))

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        background.start()
        await (sockets if scope["type"] == "websocket" else pages)(scope, receive, send)

    return application


def _in_turn(django: Any) -> Application:
    turns = asyncio.Semaphore(CONCURRENT_REQUESTS)

    async def take_turn(scope: Scope, receive: Receive, send: Send) -> None:
        async with turns:
            await django(scope, receive, send)

    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        # Daphne cancels a request 10 s after its client has gone. Django would then never give
        # the request's database connection back, and the pool would be one smaller for good.
        await asyncio.shield(take_turn(scope, receive, send))

    return handle
