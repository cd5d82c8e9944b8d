"""The big screen: a page for a whole room, which needs no sign-in and no clicks."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from pyramid_web.links import public_url
from pyramid_web.qr import qr_code
from races import codes, snapshots
from races.boards import SeriesBoard
from races.lookup import get_race
from races.models import Race
from races.results import Results


class Invitation(NamedTuple):
    """How to join: for a camera, and for typing."""

    qr_code: SafeString
    address: str
    code: str

    @classmethod
    def to(cls, request: HttpRequest, path: str) -> "Invitation":
        """The path ends in its code."""
        link = public_url(request, path)
        address, slash, code = link.split("://")[-1].rstrip("/").rpartition("/")
        return cls(qr_code(link), address + slash, code)


def screen_url(race: Race) -> str:
    """For those who may see the race. A club's series is given its key when one is first wanted."""
    path = reverse("race-screen", args=[race.code])
    if not race.club_id:
        return path
    if not race.screen_key:
        series = Race.objects.filter(series=race.series, club=race.club_id)
        key = series.exclude(screen_key="").values_list("screen_key", flat=True).first()
        series.filter(screen_key="").update(screen_key=key or codes.new_screen_key())
        race.refresh_from_db(fields=["screen_key"])
    return f"{path}?key={race.screen_key}"


@require_safe
@never_cache
def screen(request: HttpRequest, code: str) -> HttpResponse:
    key = request.GET.get("key", "")
    race = get_race(request, code, key=key)
    if race.is_round:
        return redirect(race)
    if race.club_id and not codes.key_opens(race.screen_key, key):
        return redirect(screen_url(race))  # So that the address can be taken to a television.
    state = snapshots.read_one(race.code).to_json(None)
    is_over = state["phase"] == "finished"
    facts = {
        "race": state,
        "key": race.screen_key,
        "caption": _("Race %(number)s") % {"number": race.number} if race.number > 1 else "",
        "previous": race.previous.code if race.previous else None,
        "results": _results(race) if is_over else None,
        "series": _series(race) if is_over and race.previous else None,
    }
    invitation = Invitation.to(request, race.get_absolute_url())
    context = {"race": race, "facts": facts, "invitation": invitation}
    return render(request, "races/screen/race.html", context)


def _results(race: Race) -> dict[str, Any]:
    results = Results(race)
    places = [
        {
            "id": racer.pk,
            "rank": racer.earned_place,
            "name": racer.player.shown_name,
            "figure": results.figure_of(racer),
        }
        for racer in results.racers
    ]
    return {"heading": results.headline, "places": places}


def _series(race: Race) -> dict[str, Any] | None:
    """Those who have won a race of it."""
    assert race.previous is not None
    before = {place.player.pk: place.rank for place in SeriesBoard(race.previous).places}
    places = [
        {
            "id": place.player.pk,
            "rank": place.rank,
            "previous_rank": before.get(place.player.pk),
            "name": place.player.shown_name,
            "figure": ngettext("%(count)s win", "%(count)s wins", wins) % {"count": wins},
        }
        for place in SeriesBoard(race).places
        if (wins := place.entry.wins)
    ]
    return {"heading": _("Series score"), "places": places} if places else None
