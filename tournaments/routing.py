from typing import Any

from django.urls import path

from tournaments.socket import TournamentSocket

_tournament_socket: Any = TournamentSocket.as_asgi()
websocket_urlpatterns: list[Any] = [path("ws/tournaments/<str:code>/", _tournament_socket)]
