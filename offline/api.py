from typing import Annotated, Self

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from games.medals import Medal, most_moves_for
from offline import reserve
from offline.models import ReserveDeal
from pyramid_web.api import VariantKey, answers

router = Router(tags=["games"])


class DealBody(Schema):
    deck: list[str]
    fewest_moves: int
    optimal: bool
    difficulty: str
    gold: int = Field(description="The most moves that earn this medal.")
    silver: int

    @classmethod
    def of(cls, deal: ReserveDeal) -> Self:
        return cls(
            deck=deal.cards.split(),
            fewest_moves=deal.fewest_moves,
            optimal=deal.optimal,
            difficulty=deal.difficulty,
            gold=most_moves_for(Medal.GOLD, deal.fewest_moves),
            silver=most_moves_for(Medal.SILVER, deal.fewest_moves),
        )


class ReserveBody(Schema):
    deals: list[DealBody]
    next: int = Field(description="The `start` of the deals that follow these.")


class Wanted(Schema):
    start: Annotated[int, Field(ge=0, description="The last answer's `next`.")] = 0
    held: Annotated[int, Field(ge=0, description="How many are still unplayed.")] = 0


@router.get("offline/deals/{variant}", response=answers(ReserveBody))
def reserve_deals(request: HttpRequest, variant: VariantKey, wanted: Query[Wanted]) -> ReserveBody:
    """Winnable deals to fill a device's reserve, as far as they are ready. None is ever ranked."""
    deals, end = reserve.hand_out(variant, wanted.start, max(reserve.HELD - wanted.held, 0))
    return ReserveBody(deals=[DealBody.of(deal) for deal in deals], next=end)
