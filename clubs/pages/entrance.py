"""The pages that anyone may open: making a club, and an invitation to one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs import membership
from clubs.access import is_member
from clubs.models import MAX_CLUBS_A_PLAYER, MAX_MEMBERS
from clubs.pages.common import settings_context
from clubs.places import places_of
from games.boards.periods import today
from players.banning import refuse_if_banned
from players.guests import viewer


@require_safe
@never_cache
def own_clubs(request: HttpRequest) -> HttpResponse:
    context = settings_context() | {
        "club_places": places_of(viewer(request), today()),
        "most_members": MAX_MEMBERS,
        "most_clubs": MAX_CLUBS_A_PLAYER,
    }
    return render(request, "clubs/own_clubs.html", context)


@require_safe
@never_cache
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    """Its template is given the name and the size, and so can tell nothing else."""
    refuse_if_banned(request)
    player = viewer(request)
    club = membership.invited_to(invite, player)
    if is_member(player, club.pk):
        return redirect(club)
    membership.require_room(club, player)
    context = {"name": club.name, "size": club.size(), "invite": invite}
    return render(request, "clubs/invitation.html", context)
