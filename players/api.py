from django.http import HttpRequest
from django.middleware.csrf import get_token
from ninja import Field, Router, Schema

from players import following, renaming
from players.banning import banned_viewer
from players.devices import api as devices
from players.guests import ensure_player, viewer
from players.lookup import get_player
from players.models import Player
from players.schemas import PlayerBody
from pyramid_web.api import answers

router = Router(tags=["players"])
router.add_router("", devices.router)


class SessionBody(Schema):
    player: PlayerBody | None
    banned: bool = Field(description="Whether `player` is null because of a ban.")
    csrf_token: str


class NewName(Schema):
    name: str


class FollowBody(Schema):
    following: bool


@router.get("session", response=answers(SessionBody))
def get_session(request: HttpRequest) -> dict[str, object]:
    """Who the caller is, and the token that writes need."""
    return {
        "player": viewer(request),
        "banned": bool(banned_viewer(request)),
        "csrf_token": get_token(request),
    }


@router.post("session/name", response=answers(PlayerBody))
def change_name(request: HttpRequest, wanted: NewName) -> Player:
    """Rename the caller. A name that looks like another player's is taken."""
    return renaming.rename_viewer(request, wanted.name)


@router.post("players/{player_id}/follow", response=answers(FollowBody))
def follow(request: HttpRequest, player_id: int) -> FollowBody:
    """Add a player to the caller's Following boards."""
    other = get_player(player_id)
    following.follow(ensure_player(request), other)
    return FollowBody(following=True)


@router.post("players/{player_id}/unfollow", response=answers(FollowBody))
def unfollow(request: HttpRequest, player_id: int) -> FollowBody:
    """Take a player off the caller's Following boards."""
    other = get_player(player_id)
    if player := viewer(request):
        following.unfollow(player, other)
    return FollowBody(following=False)
