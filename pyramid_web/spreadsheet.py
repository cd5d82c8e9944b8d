"""Boards as CSV."""

import csv
from collections.abc import Iterable, Mapping, Sequence

from django.http import HttpResponse

CSV_PAGE_SIZE = 2000

_FORMULA_STARTS = tuple("=+-@\t\r\n\uff1d\uff0b\uff0d\uff20")


def csv_response(
    name: str, columns: Sequence[str], rows: Iterable[Mapping[str, object]]
) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{name}.csv"'
    response.write("\ufeff")  # Without it, Excel misreads names that are not ASCII.
    # Text is always quoted, since some spreadsheets also split on a semicolon.
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(columns)
    writer.writerows([_cell(row[column]) for column in columns] for row in rows)
    return response


def _cell(value: object) -> object:
    """An apostrophe makes a spreadsheet take as text what it would otherwise run."""
    if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value
