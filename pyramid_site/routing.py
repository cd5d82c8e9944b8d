"""Sends each connection to the static files, to Django or to a websocket."""

from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from players.sockets import with_player
from pyramid_site.discovery import app_modules
from pyramid_site.origins import deny, only_own_origin
from pyramid_site.pages_handler import PagesHandler
from pyramid_site.static_files import with_static_files
from pyramid_web import background
from pyramid_web.asgi import Application, Receive, Scope, Send


def build_application() -> Application:
    handler: Any = PagesHandler()
    pages = with_static_files(handler)
    unknown: Any = deny
    routes = [route for module in app_modules("routing") for route in module.websocket_urlpatterns]
    router: Any = URLRouter([*routes, re_path("", unknown)])
    sockets = only_own_origin(with_player(router))

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        background.start()
        await (sockets if scope["type"] == "websocket" else pages)(scope, receive, send)

    return application
