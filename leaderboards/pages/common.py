"""What the pages of all boards share: reading their options, and the rows to show."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.http import HttpRequest

from dailies import schedule
from dailies.models import Daily
from games.boards.audience import Audience
from leaderboards.boards.audiences import Among, site_audience
from leaderboards.boards.long_board import LongBoard
from players.guests import viewer
from pyramid_engine.errors import UnreadableError, quoted
from pyramid_engine.variants import CLASSIC, Variant, parse_variant
from pyramid_web.engine_errors import error_message
from pyramid_web.refusals import NotFoundError, RefusalError
from pyramid_web.spreadsheet import CSV_PAGE_SIZE

E = TypeVar("E", bound=StrEnum)

_WAYS_OUT = (("The boards", "/leaderboards/"), ("The archive", "/archive/"))


class Link(NamedTuple):
    label: str
    url: str
    is_current: bool = False


def main_variant() -> Variant:
    return next(iter(schedule.daily_variants()), CLASSIC)


def variant_named(key: str) -> Variant:
    try:
        return parse_variant(key)
    except UnreadableError as error:
        raise NotFoundError("no_variant", error_message(error), _WAYS_OUT) from error


def daily_named(variant: str, date: str) -> Daily:
    try:
        return schedule.get_daily(variant_named(variant), schedule.parse_date(date))
    except RefusalError as refusal:
        refusal.actions = _WAYS_OUT
        raise


def option(request: HttpRequest, name: str, default: E) -> E:
    choices, text = type(default), request.GET.get(name, default)
    if text not in list(choices):
        message = f"{quoted(text)} is not a choice for {name}: choose {', '.join(choices)}."
        raise RefusalError("invalid", message, _WAYS_OUT)
    return choices(text)


def audience_of(request: HttpRequest) -> Audience:
    return site_audience(viewer(request), option(request, "among", Among.EVERYONE))


def query_with(request: HttpRequest, **changes: str) -> str:
    """This page's options with some changed, from the first page on."""
    query = request.GET.copy()
    query.pop("page", None)
    for name, value in changes.items():
        query[name] = value
    return f"?{query.urlencode()}" if query else ""


def switch(request: HttpRequest, name: str, current: E, labels: Mapping[E, str]) -> list[Link]:
    return [
        Link(label, query_with(request, **{name: value}), value is current)
        for value, label in labels.items()
    ]


def board_context(request: HttpRequest, board: LongBoard, api_path: str) -> dict[str, object]:
    number = _page_number(request, board)
    places = board.require_page(number)
    is_own_elsewhere = board.own is not None and not any(place.is_own for place in places)
    among = option(request, "among", Among.EVERYONE)
    api_url = f"/api/v1/leaderboards/{api_path}"
    return {
        "board": board,
        "places": places,
        "around_own": board.around_own() if is_own_elsewhere else [],
        "own_page_url": f"{query_with(request, page='me')}#own",
        "page_number": number,
        "page_count": board.page_count(),
        "query": query_with(request),
        "among": among,
        "among_switch": _among_switch(request, among),
        "json_url": api_url + query_with(request, page=str(number)),
        "csv_url": api_url + query_with(request, format="csv"),
        "csv_limit": CSV_PAGE_SIZE if board.total > CSV_PAGE_SIZE else None,
    }


def _among_switch(request: HttpRequest, current: Among) -> list[Link]:
    labels = {among: among.capitalize() for among in Among}
    if settings.PYRAMID_ACCOUNTS_ONLY_BOARDS:
        del labels[Among.EVERYONE]
        current = Among.ACCOUNTS if current is Among.EVERYONE else current
    return switch(request, "among", current, labels)


def _page_number(request: HttpRequest, board: LongBoard) -> int:
    text = request.GET.get("page", "1")
    if text == "me":
        return board.own_page()
    if text.isascii() and text.isdigit() and len(text) < 10 and int(text):
        return int(text)
    raise RefusalError("invalid", f"{quoted(text)} is not a page: they count from 1.", _WAYS_OUT)
