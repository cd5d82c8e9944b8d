"""A whole table of points as it leaves the site: as text for a group chat, as JSON or as CSV."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.http import HttpResponse
from django.utils.translation import ngettext

from pyramid_web.spreadsheet import csv_response

_PODIUM = {1: "\N{FIRST PLACE MEDAL}", 2: "\N{SECOND PLACE MEDAL}", 3: "\N{THIRD PLACE MEDAL}"}
_DOT = " \N{MIDDLE DOT} "


@dataclass(frozen=True)
class StandingsRow:
    rank: int
    name: str
    points: int
    figures: Mapping[str, object] = field(default_factory=dict)
    """More fields for JSON and CSV, by column. One that is left out is empty."""
    remark: str = ""
    """Ends its line of text."""


@dataclass(frozen=True)
class Standings:
    heading: Sequence[str]
    """The lines of text above the rows."""
    rows: Sequence[StandingsRow]
    columns: Sequence[str] = ()
    """The keys of the rows' figures, in order."""
    footing: Sequence[str] = ()
    """The lines below, such as a link."""

    def as_text(self) -> str:
        """A line each, with no columns: chats use proportional fonts."""
        parts = (self.heading, [_line(row) for row in self.rows], self.footing)
        return "\n\n".join("\n".join(lines) for lines in parts if lines)

    def as_json(self) -> list[dict[str, Any]]:
        return [
            {"rank": row.rank, "name": row.name, "points": row.points}
            | {column: row.figures.get(column) for column in self.columns}
            for row in self.rows
        ]

    def as_csv(self, file_name: str) -> HttpResponse:
        """The name has no ending, and nothing that a player wrote."""
        return csv_response(file_name, ["rank", "name", "points", *self.columns], self.as_json())


def isolated(name: str) -> str:
    """For plain text, where a name written from right to left would reorder what is round it."""
    return name if name.isascii() else f"\u2068{name}\u2069"


def _line(row: StandingsRow) -> str:
    place = _PODIUM[row.rank] if row.points and row.rank in _PODIUM else f"{row.rank}."
    points = ngettext("%(count)s point", "%(count)s points", row.points) % {"count": row.points}
    return _DOT.join(filter(None, [f"{place} {isolated(row.name)}", points, row.remark]))
