"""The parts of a board's page that change with its results. A live board is sent each alone."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.contrib.humanize.templatetags.humanize import intcomma
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from leaderboards.boards.daily import DailyBoard
from leaderboards.boards.histogram import spread_chart
from leaderboards.boards.paged_board import PagedBoard
from leaderboards.pages import tables
from pyramid_web.spreadsheet import CSV_PAGE_SIZE
from pyramid_web.templatetags.arena import page_links

_NOTHING = SafeString("")


@dataclass(frozen=True)
class Parts:
    board: PagedBoard
    columns: tables.Columns
    number: int
    """Of the page."""
    options: str
    """The page's query, without its number."""
    api_path: str

    @cached_property
    def shows_own(self) -> bool:
        return self.board.own is not None and self.board.own_page() == self.number

    def figures(self) -> SafeString:
        figures = "".join(
            f"<div><dt>{name}</dt><dd>{value}</dd></div>" for name, value in self._figures()
        )
        return SafeString(f'<dl class="stats">{figures}</dl>' if figures else "")

    def around(self) -> SafeString:
        if self.board.own is None or self.shows_own:
            return _NOTHING
        label, before, after = _around_headings(self.options, self.number, get_language())
        rows = tables.table(self.board.around_own(), self.columns, label, anchor=False)
        return SafeString(before + rows + after)

    def rows(self) -> SafeString:
        if not self.board.total:
            return _NOTHING
        return tables.table(self.board.page(self.number), self.columns, _("The board"))

    def foot(self) -> SafeString:
        if not self.board.total:
            return _NOTHING
        pages, is_long = self.board.page_count(), self.board.total > CSV_PAGE_SIZE
        return _foot(self.api_path, self.options, self.number, pages, is_long, get_language())

    def _figures(self) -> list[tuple[str, str]]:
        own, language = self.board.own, get_language()
        if own is None:
            return []
        rank = _rank_figure(own.rank, self.board.total, language)
        percentile = _("Percentile"), str(self.board.own_percentile)
        return [rank, percentile] if self.board.total > 1 else [rank]


@dataclass(frozen=True)
class DailyParts(Parts):
    board: DailyBoard

    @classmethod
    def of(cls, board: DailyBoard, number: int, options: str) -> "DailyParts":
        daily = board.daily
        columns = tables.clear_columns(board.order, with_replays=daily.deal.is_public)
        return cls(board, columns, number, options, f"daily/{daily.variant}/{daily.date}")

    def rows(self) -> SafeString:
        return super().rows() or render_to_string(
            "leaderboards/_daily_empty.html", {"board": self.board}
        )

    def chart(self) -> str:
        return spread_chart(self.board)

    def _figures(self) -> list[tuple[str, str]]:
        if not self.board.total:
            return []
        tried, percent, language = self.board.tried, self.board.cleared_percent, get_language()
        if self.board.own is None:
            cleared = _("%(percent)d%%") % {"percent": percent}
            return [(_("Tried"), _number(tried, language)), (_("Cleared"), cleared)]
        return [*super()._figures(), _cleared_figure(percent, tried, language)]


def _rank_figure(rank: int, total: int, language: str | None) -> tuple[str, str]:
    name, pattern = _rank_words(language)
    return name, pattern % {"rank": _number(rank, language), "total": _number(total, language)}


@lru_cache(maxsize=16)
def _rank_words(_language: str | None) -> tuple[str, str]:
    return _("Your rank"), _("%(rank)s <small>of %(total)s</small>")


@lru_cache(maxsize=256)
def _cleared_figure(percent: int, tried: int, _language: str | None) -> tuple[str, str]:
    values = {"percent": percent, "tried": intcomma(tried)}
    return _("Cleared"), _("%(percent)d%% <small>of %(tried)s</small>") % values


@lru_cache(maxsize=4096)
def _number(value: int, _language: str | None) -> str:
    return intcomma(value)


@lru_cache(maxsize=256)
def _around_headings(options: str, number: int, _language: str | None) -> tuple[str, str, str]:
    before = format_html(
        '<div class="row spread"><h2>{}</h2>'
        '<a class="button quiet small" href="{}#own">{}</a></div>',
        _("Around you"),
        _query(options, page="me"),
        _("Go to your page"),
    )
    page = _("The top") if number == 1 else _("Page %(number)s") % {"number": intcomma(number)}
    return _("Around you"), before, format_html("<h2>{}</h2>", page)


@lru_cache(maxsize=256)
def _foot(
    api_path: str, options: str, number: int, pages: int, is_long: bool, _language: str
) -> SafeString:
    api_url = f"/api/v1/leaderboards/{api_path}"
    context = page_links(QueryDict(options), number, pages) | {
        "json_url": api_url + _query(options, page=str(number)),
        "csv_url": api_url + _query(options, format="csv"),
        "csv_limit": CSV_PAGE_SIZE if is_long else None,
    }
    return render_to_string("leaderboards/_foot.html", context)


def _query(options: str, **more: str) -> str:
    query = QueryDict(options, mutable=True)
    for name, value in more.items():
        query[name] = value
    return f"?{query.urlencode()}"
