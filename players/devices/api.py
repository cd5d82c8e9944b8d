from datetime import datetime
from typing import Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema

from players import holdings
from players.devices import claiming, codes, signed_in
from players.guests import ensure_player, keeping_csrf_token, viewer
from players.merging import CostlyMergeError
from players.schemas import PlayerBody
from pyramid_web.api import answers
from pyramid_web.refusals import ConflictError

router = Router(tags=["players"])


class TransferBody(Schema):
    code: str
    link: str = Field(description="A page that takes the code, for a QR code.")
    expires_at: datetime


class Claim(Schema):
    code: str = Field(description="A transfer code, a recovery code, or a link that holds one.")
    guest: Literal["bring", "leave"] | None = Field(
        None, description="What to do with the caller's guest, after a 409 `costly_merge`."
    )


class ClaimedBody(Schema):
    player: PlayerBody


class DeviceBody(Schema):
    id: str
    is_this: bool
    name: str = Field(description="Its browser and system, as far as they are known.")
    code_kind: str | None = Field(description="Of the code that signed it in, if one did.")
    since: datetime | None
    last_seen: datetime | None = Field(description="Noted once a day.")


class DevicesBody(Schema):
    rows: list[DeviceBody]


@router.post("session/transfer", response=answers(TransferBody))
def transfer(request: HttpRequest) -> dict[str, object]:
    """A code that makes another browser the caller too. It is good once, for ten minutes."""
    code = codes.issue_transfer(ensure_player(request))
    return {"code": code.text, "link": code.link(request), "expires_at": code.row.expires_at}


@router.post("session/claim", response=answers(ClaimedBody))
def claim(request: HttpRequest, wanted: Claim) -> dict[str, object]:
    """Become the code's player. As at a sign-in, a guest is merged and an account signed out."""
    code = codes.look_up(request, wanted.code)
    try:
        with keeping_csrf_token(request):
            player = claiming.claim(
                request,
                code,
                leave_guest=wanted.guest == "leave",
                may_cost=None if wanted.guest == "bring" else (),
            )
    except CostlyMergeError as cost:
        raise ConflictError("costly_merge", _cost_in_words(cost)) from None
    return {"player": player}


@router.get("session/devices", response=answers(DevicesBody))
def devices(request: HttpRequest) -> dict[str, object]:
    """The browsers in which the caller is signed in."""
    player = viewer(request)
    return {"rows": signed_in.browsers_of(player, request) if player else []}


def _cost_in_words(cost: CostlyMergeError) -> str:
    if not cost.results:
        return _(
            "A banned guest\N{RIGHT SINGLE QUOTATION MARK}s games cannot join "
            "another player\N{RIGHT SINGLE QUOTATION MARK}s."
        )
    message = _(
        "With this browser\N{RIGHT SINGLE QUOTATION MARK}s guest\N{RIGHT SINGLE QUOTATION MARK}s "
        "games, these would no longer be ranked: %(results)s"
    )
    return message % {"results": "; ".join(holdings.describe(cost.results))}
