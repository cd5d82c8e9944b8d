from datetime import date, datetime

from django.http import HttpRequest
from ninja import Field, Router, Schema

from dailies import schedule
from games.boards.periods import today
from pyramid_web.api import PAGE_SIZE, PageNumber, answers

router = Router(tags=["games"])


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


# The name is the one in released descriptions of the API.
@router.get("dailies", response=answers(DailyPage), operation_id="games_api_list_dailies")
def list_dailies(request: HttpRequest, page: PageNumber = 1) -> DailyPage:
    """Newest first, 50 a page."""
    for variant in schedule.daily_variants():
        schedule.get_daily(variant, today())
    published = schedule.published().order_by("-date", "variant")
    rows = [
        DailyRow(
            variant=daily.variant,
            date=daily.date,
            closes_at=daily.closes_at,
            seed_sha256=daily.deal.seed_sha256,
            seed=daily.deal.public_seed,
            fewest_moves=daily.deal.fewest_moves,
            optimal=daily.deal.optimal,
            difficulty=daily.deal.difficulty,
        )
        for daily in published[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    ]
    return DailyPage(rows=rows, total=published.count())
