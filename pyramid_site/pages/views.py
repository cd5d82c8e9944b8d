from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.places import places_of
from dailies.models import midnight_after
from games.boards.periods import today
from leaderboards.storage.streaks import streak_of
from players.guests import viewer
from pyramid_engine.variants import VARIANTS
from pyramid_site.pages.today import today_for
from tournaments.reminders import reminders_for


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    context = {
        "player": player,
        "today": today_for(player),
        "streak": streak_of(player).current,
        "club_places": places_of(player, today()),
        "reminders": reminders_for(player),
    }
    return render(request, "site/home.html", context)


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    context = {"variants": VARIANTS.values(), "next_daily_at": midnight_after(today())}
    return render(request, "site/how_to_play.html", context)
