"""A season's rows as HTML. A page of a month has 1,550 cells, which templates are too slow for."""

from functools import cached_property

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from clubs.pages.names import name_of
from clubs.scoring import Line, dropped_columns
from clubs.seasons import first_date_of
from clubs.sheets import SeasonSheet
from games.boards.periods import Span, today

_OWN_ROW = '<tr class="own" aria-current="true">'


class Grid:
    """It depends on no viewer, so one serves them all until the club changes."""

    def __init__(self, sheet: SeasonSheet) -> None:
        self.sheet = sheet
        first, last = first_date_of(sheet.club), today()
        self._days = {
            column: day
            for column, day in enumerate(sheet.dates)
            if sheet.season.span is Span.WEEK or first <= day <= last
        }
        self._linked = {day for day in sheet.dates if first <= day <= last}
        self._lines = {line.player_id: line for line in sheet.lines}
        self._cells: dict[int, str] = {}

    @cached_property
    def head(self) -> SafeString:
        club = self.sheet.club
        days = [
            (day, club.table_url(day.isoformat()) if day in self._linked else "")
            for day in self._days.values()
        ]
        return render_to_string("clubs/_grid_head.html", {"days": days})

    def body(self, shown: slice, viewer_id: int) -> SafeString:
        """The viewer's row follows the others if it is on another page."""
        lines = self.sheet.lines[shown]
        if viewer_id in self._lines and all(line.player_id != viewer_id for line in lines):
            lines.append(self._lines[viewer_id])
        return SafeString(
            "".join(
                f"{_OWN_ROW if line.player_id == viewer_id else '<tr>'}{self._cells_of(line)}</tr>"
                for line in lines
            )
        )

    def _cells_of(self, line: Line) -> str:
        if line.player_id not in self._cells:
            dropped = dropped_columns(self.sheet.season, line)
            name = name_of(self.sheet.players[line.player_id])
            medal = line.rank if line.points else 0
            self._cells[line.player_id] = (
                f'<td class="rank"><span class="medal" data-rank="{medal}">{line.rank}</span></td>'
                f'<th scope="row" class="name">{name}</th>'
                f'<td class="total">{line.points}</td>'
            ) + "".join(_cell(line, column, column in dropped) for column in self._days)
        return self._cells[line.player_id]


def _cell(line: Line, column: int, is_dropped: bool) -> str:
    points = line.earned[column]
    if points is None:
        return "<td></td>"
    if is_dropped:
        return f"<td><s>{points}</s></td>"
    is_won = points and line.places[column] == 1
    return f"<td><b>{points}</b></td>" if is_won else f"<td><span>{points}</span></td>"
