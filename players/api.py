from django.http import HttpRequest
from django.middleware.csrf import get_token
from ninja import Router, Schema

from players.guests import viewer
from pyramid_web.api import answers

router = Router(tags=["players"])


class PlayerBody(Schema):
    name: str
    is_guest: bool


class SessionBody(Schema):
    player: PlayerBody | None
    csrf_token: str


@router.get("session", response=answers(SessionBody))
def get_session(request: HttpRequest) -> dict[str, object]:
    """Who the caller is, and the token that writes need."""
    return {"player": viewer(request), "csrf_token": get_token(request)}
