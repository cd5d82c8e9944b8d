from typing import Any

from django.urls import path

from leaderboards.live.socket import BoardSocket

_board_socket: Any = BoardSocket.as_asgi()
websocket_urlpatterns: list[Any] = [
    path("ws/leaderboards/daily/<slug:variant>/<slug:date>/", _board_socket)
]
