from django.core.paginator import InvalidPage, Page, Paginator
from django.db.models import Min, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from dailies.attempts import DATE, days_played
from dailies.calendar import calendar_of
from games import contests, visibility
from games.boards.periods import Period, Span
from games.models import Game
from leaderboards.storage.streaks import streak_of
from players.guests import viewer
from players.lookup import get_player
from players.models import Player
from profiles import head_to_head
from profiles.accuracy import accuracy_chart
from profiles.figures import figures_of
from profiles.progress import charts_of
from pyramid_web.refusals import NotFoundError

GAMES_A_PAGE = 10


@require_safe
def profile(request: HttpRequest, player_id: int) -> HttpResponse:
    player, me = get_player(player_id), viewer(request)
    month = Period.parse_month(request.GET.get("month", Span.MONTH))
    games = visibility.games_seen_by(me).filter(player=player)
    page = _page(player, games, request.GET.get("page", "1"))
    figures = figures_of(player, games)
    earlier, later = month.neighbours(
        games.filter(first_attempt=True).aggregate(day=Min(DATE))["day"]
    )
    context = {
        "player": player,
        "is_own": player == me,
        "streak": streak_of(player),
        "figures": figures,
        "finished": sum(each.finished for each in figures),
        "won": sum(each.won for each in figures),
        "progress": charts_of(player),
        "accuracy": accuracy_chart(games, is_own=player == me),
        "month": month,
        "earlier": earlier,
        "later": later,
        "page": page,
        "games": [(game, game.contest.url_for(me)) for game in page],
        **calendar_of(month, days_played(games, month)),
    }
    if me and me != player:
        context["scores"] = [
            (_("Races"), head_to_head.in_races(me, player)),
            (_("Dailies"), head_to_head.in_dailies(me, player)),
        ]
    return render(request, "profiles/profile.html", context)


def _page(player: Player, games: QuerySet[Game], number: str) -> Page[Game]:
    dealt = games.exclude(status=Game.Status.ACTIVE, started_at=None)
    newest_first = contests.with_contests(dealt).order_by("-created_at", "id")
    try:
        return Paginator(newest_first, GAMES_A_PAGE).page(number)
    except InvalidPage:
        raise NotFoundError(
            "no_page",
            _("This player's games have no such page."),
            [(_("Back to the profile"), player.get_absolute_url())],
        ) from None
