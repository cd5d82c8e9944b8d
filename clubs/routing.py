from typing import Any

from django.urls import path

from clubs.socket import ClubSocket

_club_socket: Any = ClubSocket.as_asgi()
websocket_urlpatterns: list[Any] = [path("ws/clubs/<slug:club_id>/", _club_socket)]
