"""The page that plays a game back."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from games import visibility
from games.log import record_of
from games.lookup import get_game
from players.guests import viewer


@require_safe
def replay_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_game(game_id)
    visibility.require_record_access(viewer(request), game)
    context = {
        "game": game,
        "variant": game.deal.rules,
        "seed": visibility.public_seed(game.deal),
        "record": record_of(game).to_json(),
    }
    return render(request, "games/replay.html", context)


urlpatterns = [path("games/<str:game_id>/replay/", replay_page, name="replay")]
