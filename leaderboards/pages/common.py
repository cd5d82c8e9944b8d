"""What the pages of all boards share: reading their options, and the rows to show."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.http import HttpRequest, QueryDict
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext
from django_stubs_ext import StrOrPromise

from dailies import schedule
from dailies.models import Daily
from games.boards.audience import Audience
from leaderboards.boards.audiences import Among, site_audience
from leaderboards.boards.paged_board import PagedBoard
from leaderboards.pages.parts import Parts
from players.guests import viewer
from pyramid_engine.errors import UnreadableError, quoted
from pyramid_engine.variants import CLASSIC, Variant, parse_variant
from pyramid_web.engine_errors import error_message
from pyramid_web.refusals import NotFoundError, RefusalError

E = TypeVar("E", bound=StrEnum)

_WAYS_OUT = (
    (gettext_lazy("The boards"), "/leaderboards/"),
    (gettext_lazy("The archive"), "/archive/"),
)


class Link(NamedTuple):
    label: StrOrPromise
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


def option(query: QueryDict, name: str, default: E) -> E:
    choices, text = type(default), query.get(name, default)
    if text not in list(choices):
        values = {"text": quoted(text), "name": name, "choices": ", ".join(choices)}
        message = _("%(text)s is not a choice for %(name)s: choose %(choices)s.") % values
        raise RefusalError("invalid", message, _WAYS_OUT)
    return choices(text)


def audience_of(request: HttpRequest) -> Audience:
    return site_audience(viewer(request), option(request.GET, "among", Among.EVERYONE))


def query_with(request: HttpRequest, **changes: str) -> str:
    """This page's options with some changed, from the first page on."""
    query = request.GET.copy()
    query.pop("page", None)
    for name, value in changes.items():
        query[name] = value
    return f"?{query.urlencode()}" if query else ""


def switch(
    request: HttpRequest, name: str, current: E, labels: Mapping[E, StrOrPromise]
) -> list[Link]:
    return [
        Link(label, query_with(request, **{name: value}), value is current)
        for value, label in labels.items()
    ]


def page_options(request: HttpRequest, board: PagedBoard) -> tuple[int, str]:
    """The number of the page that is asked for, and the rest of the query."""
    number = page_number(request.GET, board)
    board.require_page(number)
    return number, query_with(request).removeprefix("?")


def board_context(request: HttpRequest, parts: Parts) -> dict[str, object]:
    among = option(request.GET, "among", Among.EVERYONE)
    return {
        "board": parts.board,
        "parts": parts,
        "query": query_with(request),
        "among": among,
        "among_switch": SimpleLazyObject(lambda: _among_switch(request, among)),
    }


def _among_switch(request: HttpRequest, current: Among) -> list[Link]:
    labels = {
        Among.EVERYONE: pgettext("audience", "Everyone"),
        Among.ACCOUNTS: pgettext("audience", "Accounts"),
        Among.FOLLOWING: pgettext("audience", "Following"),
    }
    if settings.PYRAMID_ACCOUNTS_ONLY_BOARDS:
        del labels[Among.EVERYONE]
        current = Among.ACCOUNTS if current is Among.EVERYONE else current
    return switch(request, "among", current, labels)


def page_number(query: QueryDict, board: PagedBoard) -> int:
    text = query.get("page", "1")
    if text == "me":
        return board.own_page()
    if text.isascii() and text.isdigit() and len(text) < 10 and int(text):
        return int(text)
    message = _("%(text)s is not a page: they count from 1.") % {"text": quoted(text)}
    raise RefusalError("invalid", message, _WAYS_OUT)
