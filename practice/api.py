from django.http import HttpRequest
from ninja import Field, Router, Schema

from practice.pasted import read_pasted
from pyramid_engine.variants import VARIANTS
from pyramid_web.api import VariantKey, answers

router = Router(tags=["games"])


class DeckText(Schema):
    variant: VariantKey
    deck: str = Field(description="Deck text, or records.")
    deck_number: int | None = Field(None, ge=1, description="Which of several. The first if none.")


class DeckBody(Schema):
    variant: str = Field(description="A record's own, whatever was asked for.")
    pyramid: list[list[str]] = Field(description="Its rows, from the apex.")
    stock: list[str] = Field(description="In the order of drawing.")
    has_moves: bool
    deck_count: int


@router.post("decks/read", response=answers(DeckBody))
def read_deck(request: HttpRequest, given: DeckText) -> DeckBody:
    """What `POST games` would deal for this text. It changes nothing."""
    pasted = read_pasted(request, VARIANTS[given.variant], given.deck, given.deck_number)
    return DeckBody(
        variant=pasted.layout.variant.key,
        pyramid=pasted.layout.rows(),
        stock=pasted.layout.stock(),
        has_moves=pasted.has_moves,
        deck_count=pasted.deck_count,
    )
