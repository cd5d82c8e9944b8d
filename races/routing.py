from typing import Any

from django.urls import path

from races.socket import RaceSocket

_race_socket: Any = RaceSocket.as_asgi()
websocket_urlpatterns: list[Any] = [path("ws/races/<str:code>/", _race_socket)]
