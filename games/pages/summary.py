"""The piece of HTML that the table shows under a result."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import visibility
from games.lookup import get_game
from games.models import Deal
from games.summary import Summary
from players.guests import viewer
from pyramid_web.refusals import ConflictError


@require_safe
@never_cache
def game_summary(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_game(game_id)
    visibility.require_own(viewer(request), game)
    if not game.is_over:
        raise ConflictError("game_in_play", _("This game is still being played."))
    context = {"game": game, "summary": Summary(game), "public_in_ms": _public_in_ms(game.deal)}
    return render(request, "games/_summary.html", context)


def _public_in_ms(deal: Deal) -> int:
    """When a result left on screen should look again; 0 if there is no time to wait for."""
    if deal.is_public or deal.public_at is None:
        return 0
    return max(0, (deal.public_at - timezone.now()) // timedelta(milliseconds=1)) + 1
