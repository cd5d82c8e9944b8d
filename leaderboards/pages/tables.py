"""A board's rows as HTML.

A live board is drawn for thousands of viewers every few seconds, which templates are too slow for.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from games.boards.board import Place
from games.ranking import Order
from leaderboards.boards.in_memory import Clear
from leaderboards.boards.overall import StreakOrder
from players.models import Player
from players.templatetags.players import player_name
from pyramid_web.durations import decimals_to_tell_apart, format_duration
from pyramid_web.icons import icon

_OWN_ROW = ' class="own" id="own" aria-current="true"'


class Column(NamedTuple):
    heading: str
    """Safe HTML."""
    cell: Callable[[Any], object]
    """Gives a number or safe HTML, for an entry."""
    classes: str = "number"


Columns = Callable[[Sequence[Place]], Sequence[Column]]
"""Gives the columns after rank and name, for these rows."""


def table(
    places: Sequence[Place], columns: Columns, label: str, *, anchor: bool = True
) -> SafeString:
    """With `anchor`, the viewer's row has the id `own`, which a page may hold only once."""
    after, language = tuple(columns(places)), get_language()
    own = _OWN_ROW if anchor else ' class="own"'
    rows = [
        f"<tr{own if place.is_own else ''}>"
        f'<td><span class="medal" data-rank="{place.rank}">{place.rank}</span></td>'
        f"{_after_rank(place, after, language)}</tr>"
        for place in places
    ]
    headings = tuple((each.heading, each.classes) for each in after)
    return SafeString(f"{_head(label, headings, language)}{''.join(rows)}</tbody></table>")


def clear_columns(order: Order, *, with_replays: bool = False) -> Columns:
    def columns(places: Sequence[Place]) -> Sequence[Column]:
        decimals = decimals_to_tell_apart(place.entry.time_ms for place in places)
        figures = _clear_figures(order, decimals, get_language())
        return [*figures, _replays()] if with_replays else figures

    return columns


@lru_cache(maxsize=64)
def _clear_figures(order: Order, decimals: int, _language: str | None) -> tuple[Column, Column]:
    time, moves = escape(_("Time")), escape(_("Moves"))
    return (
        Column(time, lambda e: format_duration(e.time_ms, decimals), _look(order is Order.TIME)),
        Column(moves, lambda e: e.move_count, _look(order is Order.MOVES)),
    )


def points_columns(_places: Sequence[Place]) -> list[Column]:
    return [
        Column(escape(_("Wins")), lambda e: e.wins, "number wide-only"),
        Column(escape(_("Clears")), lambda e: e.clears),
        Column(escape(_("Points")), lambda e: e.points, _look(is_ranked_on=True)),
    ]


def rating_columns(_places: Sequence[Place]) -> list[Column]:
    return [
        Column(escape(_("Wins")), lambda e: e.wins, "number wide-only"),
        Column(escape(_("Races")), lambda e: e.races),
        Column(
            escape(_("Rating")),
            lambda e: render_to_string("ratings/_points.html", {"rating": e}),
            _look(is_ranked_on=True),
        ),
    ]


def streak_columns(order: StreakOrder) -> Columns:
    days, look = escape(_("Days")), _look(is_ranked_on=True)
    if order is StreakOrder.BEST:
        return lambda _places: [Column(days, lambda e: e.best, look)]
    best = Column(escape(pgettext("streak", "Best")), lambda e: e.best)
    return lambda _places: [best, Column(days, lambda e: e.length, look)]


def _look(is_ranked_on: bool) -> str:
    return "number ranked-on" if is_ranked_on else "number"


def _replays() -> Column:
    link = '<a class="replay-link" href="/games/{}/replay/" aria-label="{}">{}</a>'
    label, sign = _("Replay of %(name)s"), icon("play")
    return Column(
        format_html('<span class="visually-hidden">{}</span>', pgettext("noun", "Replay")),
        lambda e: format_html(link, e.game_id, label % {"name": e.player.name}, sign),
        "",
    )


@lru_cache(maxsize=64)
def _head(label: str, headings: tuple[tuple[str, str], ...], _language: str | None) -> str:
    every = ((escape(_("Rank")), ""), (escape(_("Player")), "grow"), *headings)
    cells = "".join(
        f'<th scope="col" class="{look.replace(" ranked-on", "")}">{heading}</th>'
        for heading, look in every
    )
    opening = format_html('<table class="data-table board-table" aria-label="{}">', label)
    return f"{opening}<thead><tr>{cells}</tr></thead><tbody>"


def _after_rank(place: Place, columns: tuple[Column, ...], language: str | None) -> str:
    if isinstance(place.entry, Clear):
        return _cells_of_clear(place.entry, columns, language)
    return _cells(place.player, place.entry, columns)


@lru_cache(maxsize=20_000)
def _cells_of_clear(clear: Clear, columns: tuple[Column, ...], _language: str | None) -> str:
    """Only its rank moves while a board is open."""
    return _cells(clear.player, clear, columns)


def _cells(player: Player, entry: Any, columns: Sequence[Column]) -> str:
    figures = "".join(f'<td class="{each.classes}">{each.cell(entry)}</td>' for each in columns)
    return f'<th scope="row" class="grow">{player_name(player)}</th>{figures}'
