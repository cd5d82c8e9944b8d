from typing import Any

from django.urls import path

from games.socket import GameSocket

_game_socket: Any = GameSocket.as_asgi()
websocket_urlpatterns: list[Any] = [path("ws/games/<slug:game_id>/", _game_socket)]
