from datetime import date
from typing import Any, Generic, Literal, TypeVar

from django.http import HttpRequest, HttpResponse
from ninja import Field, Query, Router
from pydantic import BaseModel

from dailies import schedule
from games.boards.audience import Audience
from games.boards.board import Place
from games.boards.periods import Period
from games.ranking import Order
from leaderboards.boards import overall
from leaderboards.boards.audiences import Among, site_audience
from leaderboards.boards.daily import board_of
from leaderboards.boards.overall import StreakOrder
from leaderboards.boards.paged_board import PagedBoard
from leaderboards.storage.tallies import Attempts
from players.guests import viewer
from pyramid_engine.variants import VARIANTS
from pyramid_web.api import PageNumber, VariantKey, answers
from pyramid_web.spreadsheet import CSV_PAGE_SIZE, csv_response

router = Router(tags=["leaderboards"])


class BoardQuery(BaseModel):
    among: Among = Among.EVERYONE
    page: PageNumber = 1
    format: Literal["json", "csv"] = Field(
        "json", description=f"A page has 50 rows as JSON, and {CSV_PAGE_SIZE} as CSV."
    )


class DailyQuery(BoardQuery):
    by: Order = Order.TIME
    attempts: Attempts = Attempts.FIRST


class StreakQuery(BoardQuery):
    by: StreakOrder = StreakOrder.CURRENT


class Row(BaseModel):
    rank: int
    name: str
    player: int = Field(description="The id in the address of the profile.")
    is_guest: bool
    is_bot: bool


class ClearRow(Row):
    time_ms: int
    move_count: int
    game_id: str = Field(description="Its record is public once the day has closed.")


class PointsRow(Row):
    points: int
    clears: int
    wins: int


class StreakRow(Row):
    length: int = Field(description="Of the run that ends on `last_date`.")
    last_date: date
    best: int


class RatingRow(Row):
    points: int = Field(description="The rating.")
    races: int
    wins: int
    is_provisional: bool


R = TypeVar("R", bound=Row)


class BoardBody(BaseModel, Generic[R]):
    rows: list[R]
    total: int
    me: R | None


class DailyBody(BoardBody[ClearRow]):
    date: date
    tried: int = Field(description="How many began it in time to be ranked.")


class PointsBody(BoardBody[PointsRow]):
    period: str


class StreaksBody(BoardBody[StreakRow]):
    pass


class RatingsBody(BoardBody[RatingRow]):
    pass


@router.get("leaderboards/daily/{variant}/{date}", response=answers(DailyBody))
def daily_board(
    request: HttpRequest, variant: VariantKey, date: str, query: Query[DailyQuery]
) -> HttpResponse | dict[str, Any]:
    """One daily's clears. `date` is ISO, or `today`."""
    daily = schedule.get_daily(VARIANTS[variant], schedule.parse_date(date))
    board = board_of(daily, _audience(request, query), query.by, query.attempts)
    name = f"{variant}-{daily.date}-{query.attempts}-by-{query.by}"
    return _answer(request, board, ClearRow, query, name, date=daily.date, tried=board.tried)


@router.get("leaderboards/points/{period}", response=answers(PointsBody))
def points_board(
    request: HttpRequest, period: str, query: Query[BoardQuery]
) -> HttpResponse | dict[str, Any]:
    """`period` is `week`, `month` or `all`, or a past one such as `2026-W05` or `2026-01`."""
    wanted = Period.parse(period)
    board = overall.PointsBoard(wanted, _audience(request, query))
    return _answer(request, board, PointsRow, query, f"points-{wanted.key}", period=wanted.key)


@router.get("leaderboards/streaks", response=answers(StreaksBody))
def streak_board(request: HttpRequest, query: Query[StreakQuery]) -> HttpResponse | dict[str, Any]:
    """The streaks that are alive, or each player's longest."""
    board = overall.StreakBoard(query.by, _audience(request, query))
    return _answer(request, board, StreakRow, query, f"streaks-{query.by}")


@router.get("leaderboards/ratings/{variant}", response=answers(RatingsBody))
def rating_board(
    request: HttpRequest, variant: VariantKey, query: Query[BoardQuery]
) -> HttpResponse | dict[str, Any]:
    """Ratings from public races."""
    board = overall.RatingBoard(VARIANTS[variant], _audience(request, query))
    return _answer(request, board, RatingRow, query, f"ratings-{variant}")


def _audience(request: HttpRequest, query: BoardQuery) -> Audience:
    return site_audience(viewer(request), query.among)


def _answer(
    request: HttpRequest,
    board: PagedBoard,
    row: type[Row],
    query: BoardQuery,
    name: str,
    **more: Any,
) -> HttpResponse | dict[str, Any]:
    if query.format == "json":
        return {
            "rows": [row_of(place, row) for place in board.page(query.page)],
            "total": board.total,
            "me": board.own and row_of(board.own, row),
            **more,
        }
    rows = (row_of(place, row) for place in board.page(query.page, CSV_PAGE_SIZE))
    response = csv_response(name, list(row.model_fields), rows)
    if query.page < board.page_count(CSV_PAGE_SIZE):
        following = request.GET.copy()
        following["page"] = str(query.page + 1)
        response["Link"] = f'<?{following.urlencode()}>; rel="next"'
    return response


def row_of(place: Place, row: type[Row]) -> dict[str, object]:
    figures = [field for field in row.model_fields if field not in Row.model_fields]
    player = place.player
    return {
        "rank": place.rank,
        "name": player.name,
        "player": player.pk,
        "is_guest": player.is_guest,
        "is_bot": player.is_bot,
    } | {figure: getattr(place.entry, figure) for figure in figures}
