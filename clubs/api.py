from functools import lru_cache
from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Body, Router
from pydantic_core import to_json

from clubs import access, membership, organising, owning
from clubs.models import Club, Member
from clubs.moments import Moment, sheet_at
from clubs.newcomers import named_player
from clubs.schemas import (
    ClubBody,
    ClubId,
    ClubLink,
    ClubsBody,
    Invitation,
    NewClub,
    NewRole,
    Removal,
    Renewal,
    Settings,
    Someone,
    TableBody,
)
from clubs.seasons import parse_period
from clubs.sheets import Sheet
from players.banning import refuse_if_banned
from players.guests import viewer
from players.models import Player
from pyramid_web.api import answers

router = Router(tags=["clubs"])

_ANY_INVITE = Renewal(invite=None)


@router.post("clubs", response=answers(ClubLink))
def make_club(request: HttpRequest, wanted: NewClub) -> Club:
    """The caller is its owner."""
    choices = owning.Choices.checked(wanted.name, wanted.variant, wanted.by)
    membership.require_room_for_a_club(viewer(request))
    return membership.found(named_player(request, wanted), choices)


@router.get("clubs", response=answers(ClubsBody))
def own_clubs(request: HttpRequest) -> dict[str, object]:
    """The caller's."""
    members = access.memberships_of(viewer(request)).select_related("club").order_by("joined_at")
    return {"rows": [_summary(member) for member in members]}


@router.post("clubs/join", response=answers(ClubId))
def join_club(request: HttpRequest, wanted: Invitation) -> Club:
    # Checked first, so that a refused request makes no guest and changes no name.
    refuse_if_banned(request)
    membership.require_room(membership.invited_to(wanted.invite, viewer(request)), viewer(request))
    return membership.join(named_player(request, wanted), wanted.invite)


@router.get("clubs/{club_id}", response=answers(ClubBody))
def get_club(request: HttpRequest, club_id: str) -> dict[str, object]:
    """This and every route below it are 404 to all but members."""
    own = access.get_member(viewer(request), club_id)
    members = own.club.members.filter(player__is_active=True).select_related("player")
    return _summary(own) | {
        "members": [
            _named(each.player) | {"role": each.role, "joined_at": each.joined_at}
            for each in members.order_by("joined_at", "pk")
        ]
    }


@router.get("clubs/{club_id}/table/{period}", response=answers(TableBody))
def get_table(
    request: HttpRequest,
    club_id: str,
    period: str,
    format: Literal["json", "csv", "text"] = "json",
) -> HttpResponse:
    """`period` is `today`, a date, `week`, `month`, `2026-W05` or `2026-01`."""
    club = access.get_club(viewer(request), club_id)
    sheet = sheet_at(Moment.of(club.pk), parse_period(period))
    if format == "csv":
        return sheet.standings.as_csv(f"club-{sheet.key}")
    if format == "text":
        return HttpResponse(sheet.text, content_type="text/plain; charset=utf-8")
    return HttpResponse(_table_json(sheet), content_type="application/json")


@router.post("clubs/{club_id}/leave", response=answers(ClubId))
def leave_club(request: HttpRequest, club_id: str) -> ClubId:
    """An owner is succeeded. When the last member leaves, the club is deleted."""
    membership.leave(viewer(request), club_id)
    return ClubId(id=club_id)


@router.post("clubs/{club_id}/invite", response=answers(ClubLink))
def renew_invitation(
    request: HttpRequest, club_id: str, wanted: Body[Renewal] = _ANY_INVITE
) -> ClubLink:
    """For an organiser. The old one stops working."""
    return ClubLink(
        id=club_id, invite=organising.renew_invite(viewer(request), club_id, wanted.invite)
    )


@router.post("clubs/{club_id}/remove", response=answers(ClubId))
def remove_member(request: HttpRequest, club_id: str, wanted: Removal) -> ClubId:
    """For an organiser. Only the owner can remove another organiser."""
    organising.remove(viewer(request), club_id, wanted.player, bar=wanted.bar)
    return ClubId(id=club_id)


@router.post("clubs/{club_id}/unbar", response=answers(ClubId))
def lift_bar(request: HttpRequest, club_id: str, wanted: Someone) -> ClubId:
    """For an organiser."""
    organising.lift_bar(viewer(request), club_id, wanted.player)
    return ClubId(id=club_id)


@router.post("clubs/{club_id}/role", response=answers(ClubId))
def set_role(request: HttpRequest, club_id: str, wanted: NewRole) -> ClubId:
    """For the owner."""
    owning.set_role(viewer(request), club_id, wanted.player, wanted.role)
    return ClubId(id=club_id)


@router.post("clubs/{club_id}/settings", response=answers(ClubId))
def change_settings(request: HttpRequest, club_id: str, wanted: Settings) -> ClubId:
    """For the owner. Open seasons are scored anew."""
    owning.change_settings(viewer(request), club_id, wanted.name, wanted.variant, wanted.by)
    return ClubId(id=club_id)


@router.post("clubs/{club_id}/delete", response=answers(ClubId))
def delete_club(request: HttpRequest, club_id: str) -> ClubId:
    """For the owner."""
    owning.delete(viewer(request), club_id)
    return ClubId(id=club_id)


@lru_cache(maxsize=16)
def _table_json(sheet: Sheet) -> bytes:
    body = {
        "period": sheet.key,
        "variant": sheet.terms.variant,
        "by": sheet.terms.order,
        "closed": sheet.is_closed,
        "dates": sheet.dates,
        "rows": sheet.json_rows(),
        "absent": [_named(player) for player in sheet.absent],
    }
    return to_json(body)


def _summary(member: Member) -> dict[str, Any]:
    fields = ("id", "invite", "name", "variant", "by")
    return {field: getattr(member.club, field) for field in fields} | {"role": member.role}


def _named(player: Player) -> dict[str, object]:
    return {"player": player.pk, "name": player.shown_name}
