"""A tournament's big screen, made of the same scenes as a race's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from races.codes import key_opens
from races.screen import Invitation
from tournaments import snapshots
from tournaments.lookup import get_tournament


@require_safe
@never_cache
def screen(request: HttpRequest, tournament_code: str) -> HttpResponse:
    key = request.GET.get("key", "")
    tournament = get_tournament(request, tournament_code, key=key)
    if tournament.screen_key and not key_opens(tournament.screen_key, key):
        return redirect(tournament.screen_url)  # So that the address can be taken to a television.
    facts = {
        "tournament": snapshots.read(tournament.code).to_json(None),
        "key": tournament.screen_key,
    }
    context = {
        "tournament": tournament,
        "facts": facts,
        "invitation": Invitation.to(request, tournament.get_absolute_url()),
    }
    return render(request, "tournaments/screen.html", context)
