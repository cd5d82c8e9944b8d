"""The bodies of the clubs' routes."""

from datetime import date, datetime

from ninja import Field, Schema
from pydantic import BaseModel, StrictBool

from clubs.models import Role
from clubs.newcomers import Newcomer
from games.ranking import Order
from pyramid_web.api import VariantKey

_LARGEST_ID = 2**63 - 1


class NewClub(Newcomer):
    name: str
    variant: VariantKey | None = Field(None, description="The first daily's, if left out.")
    by: Order = Order.TIME


class Invitation(Newcomer):
    invite: str


class Settings(BaseModel):
    name: str | None = None
    variant: VariantKey | None = None
    by: Order | None = None


class Renewal(BaseModel):
    invite: str | None = Field(None, description="Renew it only if it is still this one.")


class Someone(BaseModel):
    player: int = Field(strict=True, ge=1, le=_LARGEST_ID)


class Removal(Someone):
    bar: StrictBool = Field(False, description="Refuse them if they try to join again.")


class NewRole(Someone):
    role: Role = Field(description="`owner` hands the club over.")


class ClubId(Schema):
    id: str


class ClubLink(ClubId):
    invite: str


class ClubSummary(ClubLink):
    name: str
    variant: VariantKey
    by: Order
    role: Role = Field(description="The caller's.")


class ClubsBody(Schema):
    rows: list[ClubSummary]


class Named(Schema):
    player: int
    name: str


class MemberBody(Named):
    role: Role
    joined_at: datetime


class ClubBody(ClubSummary):
    members: list[MemberBody]


class TableRow(Named):
    rank: int
    points: int
    time_ms: int | None = Field(None, description="On a date, of a result.")
    move_count: int | None = None
    beaten: int | None = None
    tied: int | None = None
    earned: list[int | None] | None = Field(None, description="In a season: on each of `dates`.")
    dropped: list[int] | None = Field(None, description="The indexes of those that do not count.")


class TableBody(Schema):
    period: str
    variant: VariantKey
    by: Order
    closed: bool
    dates: list[date]
    rows: list[TableRow] = Field(description="Everyone who was in a field, best first.")
    absent: list[Named] = Field(description="The other members.")
