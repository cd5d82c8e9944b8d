from datetime import date, datetime
from typing import Literal, Self

from django.http import HttpRequest
from ninja import Field, Router, Schema
from pydantic import BaseModel, StrictBool, model_validator

from games import dailies, starting, visibility
from games.deals import dealing
from games.log import record_of
from games.lookup import get_game
from games.models import Deal, Game
from players.guests import ensure_player, viewer
from pyramid_engine.decktext import read_deck
from pyramid_engine.layout import Layout
from pyramid_engine.variants import VARIANTS
from pyramid_web import limits
from pyramid_web.api import PAGE_SIZE, PageNumber, VariantKey, answers

router = Router(tags=["games"])


class NewGame(BaseModel):
    mode: Literal["daily", "practice"]
    variant: VariantKey
    date: str | None = Field(None, description="For a daily: an ISO date. Today's if left out.")
    winnable: StrictBool | None = Field(None, description="For practice: true if left out.")
    seed: str | None = Field(None, description="For practice: a deal's number, or any seed.")
    deck: str | None = Field(None, description="For practice: deck text.")
    resume: StrictBool = Field(False, description="With a seed: go on with an unfinished game.")

    @model_validator(mode="after")
    def _names_one_deal(self) -> Self:
        choices = sum(value is not None for value in (self.winnable, self.seed, self.deck))
        if self.mode == "daily" and choices:
            raise ValueError("a daily takes no winnable, seed or deck")
        if self.mode == "practice" and (choices > 1 or self.date is not None):
            raise ValueError("practice takes one of winnable, seed and deck, and no date")
        return self


class GameId(Schema):
    id: str


class DailyRow(Schema):
    variant: str
    date: date
    closes_at: datetime
    seed_sha256: str
    seed: str | None = Field(description="Null until the day closes.")
    fewest_moves: int | None = Field(description="Par if `optimal`, else the best known.")
    optimal: bool
    difficulty: str


class DailyPage(Schema):
    rows: list[DailyRow]
    total: int


class RecordBody(Schema):
    format: int
    variant: str
    deck: list[str]
    moves: list[str]
    seed: str | None = None
    times_ms: list[int]


@router.post("games", response=answers(GameId))
def start_game(request: HttpRequest, wanted: NewGame) -> Game:
    """Begin a game, or resume an unfinished attempt at a daily. Play it on `/ws/games/ID/`."""
    variant = VARIANTS[wanted.variant]
    if wanted.mode == "daily":
        day = dailies.today() if wanted.date is None else dailies.parse_date(wanted.date)
        daily = dailies.get_daily(variant, day)
        return starting.start_daily(ensure_player(request), daily)

    # Read first, so that a refused request makes no guest.
    pasted = None if wanted.deck is None else read_deck(variant, wanted.deck)
    if wanted.seed is not None:
        Layout.from_seed(variant, wanted.seed)
    player = ensure_player(request)
    limits.NEW_GAMES.spend(player.pk)
    if pasted:
        deal = dealing.pasted_deal(pasted)
    elif wanted.seed is not None or wanted.winnable is False:
        deal = dealing.numbered_deal(variant, wanted.seed or dealing.random_number())
    else:
        deal = dealing.take_winnable(variant, Deal.Purpose.PRACTICE)
    return starting.start_practice(player, deal, resume=wanted.resume)


@router.get("games/{game_id}/record", response=answers(RecordBody), exclude_none=True)
def get_record(request: HttpRequest, game_id: str) -> dict[str, object]:
    """The deck and the timed moves. Refused while the deal is live."""
    game = get_game(game_id)
    visibility.require_record_access(viewer(request), game)
    return record_of(game).to_json()


@router.get("dailies", response=answers(DailyPage))
def list_dailies(request: HttpRequest, page: PageNumber = 1) -> DailyPage:
    """Newest first, 50 a page."""
    for variant in dailies.daily_variants():
        dailies.get_daily(variant, dailies.today())
    published = dailies.published().order_by("-date", "variant")
    rows = [
        DailyRow(
            variant=daily.variant,
            date=daily.date,
            closes_at=daily.closes_at,
            seed_sha256=daily.deal.seed_sha256,
            seed=visibility.public_seed(daily.deal),
            fewest_moves=daily.deal.fewest_moves,
            optimal=daily.deal.optimal,
            difficulty=daily.deal.difficulty,
        )
        for daily in published[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    ]
    return DailyPage(rows=rows, total=published.count())
