"""The page of a club's members, its invitation and its settings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.access import get_member
from clubs.models import MAX_MEMBERS
from clubs.pages.common import invitation_context, page_of, settings_context
from clubs.sheets import following
from players.guests import viewer


@require_safe
@never_cache
def members(request: HttpRequest, club_id: str) -> HttpResponse:
    own = get_member(viewer(request), club_id)
    club = own.club
    listed = club.members.select_related("player")
    if not own.is_organiser:  # An organiser sees banned members too, to free their places.
        listed = listed.filter(player__is_active=True)
    everyone = sorted(listed, key=lambda each: (each.seniority, each.player.name_key))
    shown, paging = page_of(request, len(everyone))
    bars = club.bars.select_related("player").order_by("-created_at")
    context = {
        "club": club,
        "own": own,
        "tab": "members",
        "following": following(club.variant, club.by),
        "size": sum(each.player.is_active for each in everyone),
        "most_members": MAX_MEMBERS,
        "members": everyone[shown],
        "paging": paging,
        "bars": bars if own.is_organiser else [],
        **invitation_context(request, club),
        **settings_context(),
    }
    return render(request, "clubs/members.html", context)
