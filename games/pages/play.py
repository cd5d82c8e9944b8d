"""The page with a player's own game on a live table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import visibility
from games.lookup import get_game
from games.models import Game
from players.guests import viewer


def table_context(game: Game) -> dict[str, object]:
    contest = game.contest
    return {
        "game": game,
        "contest": contest,
        "offers": contest.offers,
        "deal": game.deal,
        "variant": game.deal.rules,
    }


def render_table(request: HttpRequest, game: Game) -> HttpResponse:
    """A game with no id is begun by the page's script, with its contest's `again`."""
    return render(request, game.contest.template, table_context(game))


@require_safe
@never_cache
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    """The table for the game's player. Whoever else follows the link gets what they may see."""
    game, player = get_game(game_id), viewer(request)
    if player != game.player:
        if visibility.may_see_record(player, game):
            return redirect("replay", game.id)
        if invitation := game.contest.invitation_url:
            return redirect(invitation)
    visibility.require_own(player, game)
    if not game.is_over and (table := game.contest.table_url):
        return redirect(table)
    return render_table(request, game)


@require_safe
@never_cache
def facts(request: HttpRequest, game_id: str) -> HttpResponse:
    """The line under the title, for when par is found or the verdict changes during play.

    The table also asks for it to learn whether a socket that will not open is being refused.
    """
    game = get_game(game_id)
    visibility.require_own(viewer(request), game)
    return render(request, "games/_table_facts.html", {"game": game, "deal": game.deal})
