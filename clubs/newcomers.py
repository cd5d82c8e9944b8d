"""A guest gives their name in the same request that makes or joins something for a group."""

from django.http import HttpRequest
from pydantic import BaseModel, Field

from players import renaming
from players.guests import ensure_player, viewer
from players.models import Player


class Newcomer(BaseModel):
    player_name: str | None = Field(None, description="Renames the caller first.")


def named_player(request: HttpRequest, wanted: Newcomer) -> Player:
    player = viewer(request)
    if wanted.player_name is None or (player and player.name == wanted.player_name):
        return ensure_player(request)
    return renaming.rename_viewer(request, wanted.player_name)
