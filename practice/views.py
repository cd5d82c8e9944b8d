from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games import contests, visibility
from games.deals import dealing
from games.models import PRACTICE, Game
from games.pages.play import render_table
from games.reviews import requests
from games.verdicts import Reason, having
from players.guests import ensure_player, viewer
from players.models import Player
from practice import new_games
from practice.lesson import EXERCISES
from pyramid_engine.errors import UnreadableError
from pyramid_engine.layout import Layout
from pyramid_engine.solver.verdicts import Difficulty
from pyramid_engine.variants import CLASSIC, VARIANTS, parse_variant
from pyramid_web.engine_errors import error_message
from pyramid_web.refusals import NotFoundError

_UNFINISHED_SHOWN = 5


@require_safe
@never_cache
def choose(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    context = {
        "variants": VARIANTS.values(),
        "chosen": parse_variant(request.GET.get("variant", CLASSIC.key)),
        "difficulties": list(Difficulty),
        "suggested_number": dealing.random_number(),
        "unfinished": _unfinished(player) if player else [],
    }
    return render(request, "practice/choose.html", context)


@require_safe
def deal_page(request: HttpRequest, variant: str, seed: str) -> HttpResponse:
    """Stores nothing, so that link previews make no games: the page's script begins the game."""
    try:
        layout = Layout.from_seed(parse_variant(variant), seed)
    except UnreadableError as error:
        elsewhere = [(_("Choose a deal"), reverse("practice"))]
        raise NotFoundError("no_deal", error_message(error), elsewhere) from error
    deal = dealing.unsaved_deal(layout, PRACTICE, seed)
    return render_table(request, Game(id="", mode=PRACTICE, deal=dealing.stored_twin(deal) or deal))


@require_safe
def lesson(request: HttpRequest, number: int) -> HttpResponse:
    if not 1 <= number <= len(EXERCISES):
        start = [(_("Begin the lesson"), reverse("lesson", args=[1]))]
        raise NotFoundError("not_found", _("The lesson has no such part."), start)
    context = {"exercise": EXERCISES[number - 1], "number": number, "parts": len(EXERCISES)}
    return render(request, "practice/lesson.html", context)


@require_POST
def play_on(request: HttpRequest, game_id: str) -> HttpResponse:
    game = requests.reviewable_game(viewer(request), game_id)
    visibility.require_record_access(viewer(request), game)  # An early review is not enough.
    opening = requests.opening_of(game, request.POST.get("step", ""))
    return redirect(new_games.play_on(ensure_player(request), game, opening))


def _unfinished(player: Player) -> list[Game]:
    """The latest games with a move in them and nothing at stake, in any contest."""
    games = player.games.filter(
        having({Reason.PRACTICE}), status=Game.Status.ACTIVE, log_length__gt=0
    )
    return list(contests.with_contests(games).order_by("-created_at")[:_UNFINISHED_SHOWN])
