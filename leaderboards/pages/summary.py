"""The piece of HTML that the table shows under a result."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.lookup import get_game
from games.models import Game
from leaderboards.storage.results import awaits_ruling
from leaderboards.summary import Summary
from players.guests import viewer
from pyramid_web.refusals import ConflictError, ForbiddenError


@require_safe
@never_cache
def game_summary(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_game(game_id)
    if viewer(request) != game.player:
        raise ForbiddenError("not_yours", "This game belongs to another player.")
    if not game.is_over:
        raise ConflictError("game_in_play", "This game is still being played.")
    context = {
        "game": game,
        "summary": Summary(game),
        "is_held_retry": game.daily
        and game.standing == Game.Standing.RETRY
        and awaits_ruling(game),
    }
    return render(request, "leaderboards/_summary.html", context)
