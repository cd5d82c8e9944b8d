"""The pages with a live table: a player's own game, and a deal by its link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import visibility
from games.lookup import get_game
from games.models import Deal, Game
from players.guests import viewer
from pyramid_engine.errors import UnreadableError
from pyramid_engine.layout import Layout
from pyramid_engine.variants import parse_variant
from pyramid_web.refusals import ForbiddenError, NotFoundError


def _is_own(request: HttpRequest, game: Game) -> bool:
    player = viewer(request)
    return player is not None and player.pk == game.player_id


def _not_yours() -> ForbiddenError:
    return ForbiddenError(
        "not_yours",
        "This game belongs to another player. If it is yours, sign in, or open it in the browser "
        "that you began it in.",
    )


def _context(game: Game) -> dict[str, object]:
    deal = game.deal
    is_public = visibility.may_see_record(game.player, game)
    return {
        "game": game,
        "deal": deal,
        "mode": game.mode,
        "variant": deal.rules,
        "seed": deal.seed if is_public else "",
        "pasted_deck": deal.cards if is_public and not deal.seed else "",
        "is_public": is_public,
    }


@require_safe
@never_cache
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    """The table for the game's player. Whoever else follows the link gets what they may see."""
    game = get_game(game_id)
    if _is_own(request, game):
        if game.mode == Game.Mode.GHOST and not game.is_over:
            return redirect(f"/ghost/attempt/{game.id}/")
        if game.mode == Game.Mode.RACE and not game.is_over:
            return redirect(f"/races/game/{game.id}/")
        return render(request, "games/play.html", _context(game))
    if visibility.may_see_record(viewer(request), game):
        return redirect("replay", game.id)
    if game.mode == Game.Mode.PRACTICE and (seed := visibility.public_seed(game.deal)):
        return redirect("deal", game.deal.variant, seed)
    raise _not_yours()


@require_safe
@never_cache
def facts(request: HttpRequest, game_id: str) -> HttpResponse:
    """The line under the title, for when par is found or the standing changes during play.

    The table also asks for it to learn whether a socket that will not open is being refused.
    """
    game = get_game(game_id)
    if not _is_own(request, game):
        raise _not_yours()
    return render(request, "games/_table_facts.html", _context(game))


@require_safe
def deal_page(request: HttpRequest, variant: str, seed: str) -> HttpResponse:
    """Stores nothing, so that link previews make no games: the page's script begins the game."""
    try:
        rules = Layout.from_seed(parse_variant(variant), seed).variant
    except UnreadableError as error:
        raise NotFoundError("no_deal", str(error), [("Choose a deal", "/practice/")]) from error
    known = Deal.objects.filter(purpose=Deal.Purpose.PRACTICE, variant=rules.key, seed=seed)
    context = {
        "deal": known.first(),
        "mode": Game.Mode.PRACTICE,
        "variant": rules,
        "seed": seed,
        "is_public": True,
    }
    return render(request, "games/play.html", context)


urlpatterns = [
    path("games/<str:game_id>/", game_page, name="game"),
    path("games/<str:game_id>/facts/", facts),
    path("deal/<str:variant>/<str:seed>/", deal_page, name="deal"),
]
