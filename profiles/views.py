from django.core.paginator import InvalidPage, Page, Paginator
from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.dates import WEEKDAYS_ABBR
from django.views.decorators.http import require_safe

from games import dailies
from games.boards.periods import Period, Span
from games.models import Game
from leaderboards.storage.streaks import streak_of
from players.guests import viewer
from players.lookup import get_player
from players.models import Player
from profiles import head_to_head, history
from profiles.figures import figures_of
from profiles.progress import progress_of
from pyramid_engine.errors import quoted
from pyramid_web.refusals import NotFoundError, RefusalError

GAMES_A_PAGE = 10


@require_safe
def profile(request: HttpRequest, player_id: int) -> HttpResponse:
    player, me = get_player(player_id), viewer(request)
    month = _month(request.GET.get("month", Span.MONTH))
    page = _page(player, me, request.GET.get("page", "1"))
    figures = figures_of(player)
    first_daily = player.games.filter(first_attempt=True).aggregate(day=Min("daily__date"))["day"]
    earlier, later = month.neighbours(first_daily)
    context = {
        "player": player,
        "is_own": player == me,
        "streak": streak_of(player),
        "figures": figures,
        "finished": sum(each.finished for each in figures),
        "won": sum(each.won for each in figures),
        "progress": progress_of(player),
        "month": month,
        "earlier": earlier,
        "later": later,
        "today": dailies.today(),
        "weekdays": list(WEEKDAYS_ABBR.values()),
        "blanks": range(month.first.weekday()),
        "days": history.days_of(player, month),
        "page": page,
        "games": [history.listed(game, me) for game in page],
    }
    if me and me != player:
        context["scores"] = [
            ("Races", head_to_head.in_races(me, player)),
            ("Dailies", head_to_head.in_dailies(me, player)),
        ]
    return render(request, "profiles/profile.html", context)


def _month(text: str) -> Period:
    month = Period.parse(text)
    if month.span is not Span.MONTH:
        raise RefusalError("bad_period", f"{quoted(text)} is not a month: write 2026-01.")
    return month


def _page(player: Player, me: Player | None, number: str) -> Page[Game]:
    try:
        return Paginator(history.games_shown(player, me), GAMES_A_PAGE).page(number)
    except InvalidPage:
        raise NotFoundError(
            "no_page",
            "This player's games have no such page.",
            [("Back to the profile", player.get_absolute_url())],
        ) from None
