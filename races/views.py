from typing import Any

from django.db.models import Count, F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.access import get_club, in_clubs_of
from games.models import PRACTICE, Game
from games.pages.play import table_context
from players.guests import viewer
from pyramid_engine.blind.levels import Level
from pyramid_engine.solver.verdicts import Difficulty
from pyramid_engine.variants import VARIANTS
from pyramid_web.links import public_url
from pyramid_web.qr import qr_code
from pyramid_web.refusals import ConflictError, NotFoundError
from races import rooms, snapshots
from races.boards import SeriesBoard
from races.contest import RaceContest
from races.lookup import OTHER_RACES, NoRaceError, address_for_code, get_race
from races.models import MAX_RACERS, Phase, Race, Racer
from races.results import Results
from races.rivals.seating import MAX_RIVALS
from races.screen import screen_url

_ROOMS_LISTED = 20
_OWN_RACES_LISTED = 6
_LIMITS_MIN = (1, 2, 3, 5, 10, 15, 20, 30, 60)
_LEVELS = {
    Level.NOVICE: pgettext_lazy("computer player", "Novice"),
    Level.CAREFUL: pgettext_lazy("computer player", "Careful"),
    Level.EXPERT: pgettext_lazy("computer player", "Expert"),
}
_DEAL_CHOICES = {
    "variants": VARIANTS.values(),
    "difficulties": list(Difficulty),
    "usual_difficulty": rooms.USUAL_DIFFICULTY,
}


@require_safe
@never_cache
def find_a_race(request: HttpRequest) -> HttpResponse:
    if "code" in request.GET:
        try:
            return redirect(address_for_code(request, request.GET["code"]))
        except NoRaceError as refusal:
            return ask_for_code_again(request, request.GET["code"], refusal)
    player = viewer(request)
    known = Race.objects.filter(Q(club=None) | in_clubs_of(player), event_url="")
    seats = Racer.objects.filter(player=request.user.pk or 0, second_seat=False, race__in=known)
    hosted = known.filter(host=request.user.pk or 0, finished_at=None)
    latest = (
        seats.select_related("race", "game")
        .annotate(field=Count("race__racers"))
        .order_by(F("race__finished_at").desc(nulls_first=True), "-pk")
    )
    context = {
        **_DEAL_CHOICES,
        "seats": latest[:_OWN_RACES_LISTED],
        "hosted": hosted.exclude(racers__player=request.user.pk or 0)[:_OWN_RACES_LISTED],
    }
    return render(request, "races/find.html", context | _open_rooms())


@require_safe
@never_cache
def open_rooms(request: HttpRequest) -> HttpResponse:
    return render(request, "races/_open_rooms.html", _open_rooms())


@require_safe
@never_cache
def room(request: HttpRequest, code: str) -> HttpResponse:
    try:
        race = get_race(request, code)
    except NoRaceError as refusal:
        return ask_for_code_again(request, code, refusal)
    if code != race.code or race.is_round:
        return redirect(race)
    if race.finished_at:
        return render(request, "races/results.html", _results(request, race))
    return render(request, "races/room.html", _live_room(request, race))


@require_safe
@never_cache
def practising(request: HttpRequest, code: str, game_id: str) -> HttpResponse:
    """A practice table that keeps a Quick racer's seat in a lobby."""
    race = get_race(request, code)
    game = Game.objects.filter(pk=game_id, mode=PRACTICE, player=request.user.pk or 0).first()
    is_waiting = race.racers.filter(player=request.user.pk or 0, quick=True, ready=True).exists()
    if game is None or not is_waiting or race.phase is not Phase.LOBBY:
        return redirect(race)
    context = {"race": race, "games_at": request.path.removesuffix(f"{game.pk}/")}
    return render(request, "races/practising.html", table_context(game) | context)


@require_safe
@never_cache
def standings_csv(request: HttpRequest, code: str) -> HttpResponse:
    race = get_race(request, code)
    if race.finished_at is None:
        watch = (_("Go to the race"), race.get_absolute_url())
        raise ConflictError("not_finished", _("The results come at the end of the race."), [watch])
    return Results(race).standings(link="").as_csv(f"race-{race.code}")


@require_safe
@never_cache
def new_in_club(request: HttpRequest, club_id: str) -> HttpResponse:
    context = {"club": get_club(viewer(request), club_id), **_DEAL_CHOICES}
    return render(request, "races/new_in_club.html", context)


@require_safe
def race_of_game(request: HttpRequest, game_id: str) -> HttpResponse:
    """For its racer alone: a game's id must not give away a private room."""
    own = Race.objects.filter(racers__game=game_id, racers__player=request.user.pk or 0)
    if race := own.filter(Q(club=None) | in_clubs_of(viewer(request))).first():
        return redirect(race)
    raise NotFoundError("no_game", _("You have no race with that game."), [OTHER_RACES])


def ask_for_code_again(request: HttpRequest, typed: str, refusal: NotFoundError) -> HttpResponse:
    context = {"typed": typed, "refusal": refusal}
    return render(request, "races/no_race.html", context, status=refusal.status)


def _open_rooms() -> dict[str, Any]:
    found = rooms.open_rooms().annotate(racer_count=F("people")).select_related("host")
    return {"rooms": found[:_ROOMS_LISTED]}


def _results(request: HttpRequest, race: Race) -> dict[str, Any]:
    results = Results(race, viewer(request))
    return {
        "race": race,
        "results": results,
        "racers": results.racers,
        "own": results.own,
        "headline": results.headline,
        "standings": results.standings(public_url(request, race.get_absolute_url())).as_text(),
        "is_host": request.user.pk is not None and request.user.pk == race.host_id,
        "score": SeriesBoard(race).places,
        "next_race": Race.objects.filter(previous=race).first(),
        "screen_url": screen_url(race),
        "seed": race.deal.public_seed,
    }


def _live_room(request: HttpRequest, race: Race) -> dict[str, Any]:
    player = viewer(request)
    link = public_url(request, race.get_absolute_url())
    return {
        "race": race,
        "state": snapshots.read_one(race.code).to_json(request.user.pk),
        "offers": RaceContest.offers,
        "link": link,
        "qr_code": qr_code(link),
        "screen_url": screen_url(race),
        "score": SeriesBoard(race).places,
        "is_barred": race.barred.filter(pk=request.user.pk or 0).exists(),
        "is_account": player is not None and not player.is_guest,
        "max_racers": MAX_RACERS,
        "max_rivals": MAX_RIVALS,
        "levels": _LEVELS.items(),
        "limits_min": _LIMITS_MIN,
    }
