from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import dailies
from games.deals import dealing
from games.models import Game, midnight_after
from leaderboards.storage.streaks import streak_of
from players.guests import viewer
from players.models import Player
from pyramid_engine.variants import CLASSIC, VARIANTS, parse_variant
from pyramid_site.pages.today import today_for

_UNFINISHED_SHOWN = 5


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    context = {"player": player, "today": today_for(player), "streak": streak_of(player).current}
    return render(request, "site/home.html", context)


@require_safe
@never_cache
def practice(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    context = {
        "variants": VARIANTS.values(),
        "chosen": parse_variant(request.GET.get("variant", CLASSIC.key)),
        "suggested_number": dealing.random_number(),
        "unfinished": _unfinished_practice(player) if player else [],
    }
    return render(request, "site/practice.html", context)


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    context = {"variants": VARIANTS.values(), "next_daily_at": midnight_after(dailies.today())}
    return render(request, "site/how_to_play.html", context)


def _unfinished_practice(player: Player) -> list[Game]:
    """The latest practice games with a move in them, past dailies included."""
    is_practice = Q(mode=Game.Mode.PRACTICE) | Q(mode=Game.Mode.DAILY, deadline=None)
    games = player.games.filter(is_practice, status=Game.Status.ACTIVE, log_length__gt=0)
    return list(games.select_related("deal", "daily").order_by("-created_at")[:_UNFINISHED_SHOWN])
