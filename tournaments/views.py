from dataclasses import replace
from functools import partial
from typing import Any

from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.access import get_organiser
from clubs.models import MAX_NAME_LENGTH
from players.guests import viewer
from pyramid_engine.solver.verdicts import Difficulty
from pyramid_engine.variants import VARIANTS
from pyramid_web.links import public_url
from pyramid_web.qr import qr_code
from pyramid_web.refusals import NotFoundError
from races.contest import RaceContest
from races.models import Race
from races.views import ask_for_code_again
from tournaments import access, exports, hub, limits, public, results, snapshots
from tournaments.boards import TournamentBoard
from tournaments.lookup import OTHER_TOURNAMENTS, NoTournamentError, get_tournament
from tournaments.models import MAX_ENTRANTS, MAX_ROUNDS, Phase, Tournament
from tournaments.words import plan_in_words

_OWN_LISTED = 20
_OFFERS = replace(
    RaceContest.offers,
    give_up_warning=gettext_lazy(
        "You are placed in this round by the cards that you have taken. You stay in the tournament."
    ),
)
_PLAN_CHOICES = {
    "variants": VARIANTS.values(),
    "difficulties": list(Difficulty),
    "round_counts": range(1, MAX_ROUNDS + 1),
    "limits_min": (2, 3, 5, 10, 15, 20, 30),
    "breaks_s": (15, 30, 45),
    "breaks_min": (1, 2, 5, 10),
    "max_name_length": MAX_NAME_LENGTH,
    "max_entrants": MAX_ENTRANTS,
}


@require_safe
@never_cache
def host_or_find(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    club = get_organiser(player, request.GET["club"]).club if "club" in request.GET else None
    own: list[Tournament] = []
    if player:
        entered = player.entries.filter(barred=False).values("tournament")
        seen = access.tournaments_seen_by(player).filter(Q(organiser=player) | Q(pk__in=entered))
        latest = seen.order_by(F("finished_at").desc(nulls_first=True), "-pk")
        own = list(latest.select_related("race")[:_OWN_LISTED])
    context = {"club": club, "own": own, "max_open": limits.MAX_OPEN}
    return render(request, "tournaments/host.html", context | _PLAN_CHOICES)


@require_safe
@never_cache
def public_tournament(request: HttpRequest) -> HttpResponse:
    """The one that can be joined soonest."""
    if tournament := public.joinable_now() or public.coming():
        return redirect(tournament)
    message = _("This site holds no public tournament.")
    raise NotFoundError("no_tournament", message, [OTHER_TOURNAMENTS])


@require_safe
@never_cache
def event(request: HttpRequest, tournament_code: str) -> HttpResponse:
    """The one link: the lobby, each round and each break, and then the results."""
    try:
        tournament = get_tournament(request, tournament_code)
    except NoTournamentError as refusal:
        return ask_for_code_again(request, tournament_code, refusal)
    if tournament_code != tournament.code:
        return redirect(tournament)
    if tournament.finished_at is None:
        read = hub.reading_for_page(tournament)
        tournament = read.tournament
        if tournament.finished_at is None:
            return render(request, "tournaments/event.html", _live_event(request, read))
    return render(request, "tournaments/results.html", results.of_tournament(request, tournament))


@require_safe
@never_cache
def round_results(request: HttpRequest, tournament_code: str, number: int) -> HttpResponse:
    tournament = get_tournament(request, tournament_code)
    finished = Race.objects.filter(round__tournament=tournament, finished_at__isnull=False)
    race = finished.select_related("deal").filter(number=number).first()
    if race is None:
        back = (_("Go to the tournament"), tournament.get_absolute_url())
        raise NotFoundError("no_round", _("No such round has finished."), [back])
    context = results.of_round(tournament, race, viewer(request))
    return render(request, "tournaments/round.html", context)


@require_safe
@never_cache
def standings_csv(request: HttpRequest, tournament_code: str) -> HttpResponse:
    tournament = get_tournament(request, tournament_code)
    standings = exports.standings_of(request, TournamentBoard(tournament))
    return standings.as_csv(f"tournament-{tournament.code}")


@require_safe
@never_cache
def calendar_file(request: HttpRequest, tournament_code: str) -> HttpResponse:
    tournament = get_tournament(request, tournament_code)
    if tournament.starts_at is None:
        back = (_("Go to the tournament"), tournament.get_absolute_url())
        raise NotFoundError("no_start", _("This tournament has no start time."), [back])
    return HttpResponse(
        exports.calendar_of(request, tournament),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="tournament-{tournament.code}.ics"'},
    )


def _live_event(request: HttpRequest, read: snapshots.Snapshot) -> dict[str, Any]:
    tournament, player = read.tournament, viewer(request)
    link = public_url(request, tournament.get_absolute_url())
    own_seat = None
    if player and tournament.race and tournament.phase is Phase.BREAK:
        seats = tournament.race.racers.select_related("game")
        own_seat = seats.filter(player=player, second_seat=False).first()
    return _PLAN_CHOICES | {
        "tournament": tournament,
        "plan": plan_in_words(tournament),
        "state": read.to_json(request.user.pk),
        "own_seat": own_seat,
        "field": len(read.games),
        "offers": _OFFERS,
        "link": link,
        "qr_code": partial(qr_code, link),  # The page keeps it, and seldom has to call this.
    }
