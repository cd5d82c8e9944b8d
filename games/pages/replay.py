"""The page that plays a game back."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import visibility
from games.log import record_of
from games.lookup import get_game
from games.result_words import marks_of
from players.guests import viewer


@require_safe
def replay_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_game(game_id)
    visibility.require_record_access(viewer(request), game)
    context = {
        "game": game,
        "variant": game.deal.rules,
        "seed": game.deal.public_seed,
        "marks": marks_of(game).reasons,
        "record": record_of(game).to_json(),
    }
    return render(request, "games/replay.html", context)
