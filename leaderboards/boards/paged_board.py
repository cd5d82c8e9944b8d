"""A site-wide board, which is read a page at a time."""

from abc import abstractmethod
from typing import Any

from django.utils.translation import gettext as _

from games.boards.board import Board, Place
from games.boards.scoring import BucketedScoring
from pyramid_web.api import PAGE_SIZE
from pyramid_web.refusals import NotFoundError

NEIGHBOURS = 2
"""On each side."""


class PagedBoard(Board):
    """Its entries are in the order of their scores, and then of their players' ids."""

    scoring: BucketedScoring

    @property
    @abstractmethod
    def buckets(self) -> list[tuple[int, int]]:
        """Each bucket that has entries, and how many, best first."""

    @abstractmethod
    def page(self, number: int, size: int = PAGE_SIZE) -> list[Place]: ...

    @abstractmethod
    def around_own(self) -> list[Place]:
        """The viewer's row between its neighbours."""

    @abstractmethod
    def count_above(self, own: Place) -> int: ...

    def page_count(self, size: int = PAGE_SIZE) -> int:
        return max(1, -(-self.total // size))

    def require_page(self, number: int) -> None:
        if number > (last := self.page_count()):
            message = _("This board ends at page %(last)d.") % {"last": last}
            raise NotFoundError("no_page", message, [(_("Its first page"), "?")])

    def own_page(self, size: int = PAGE_SIZE) -> int:
        """The page that holds the viewer's row, or else the first."""
        return 1 if self.own is None else self.count_above(self.own) // size + 1

    @property
    def own_percentile(self) -> int | None:
        """The share of the board that is not ahead of the viewer, from 1 to 100."""
        if self.own is None:
            return None
        total = max(self.total, self.own.rank)  # A result may have come in between the queries.
        return max(1, 100 * (total - self.own.rank + 1) // total)

    def bucket_of(self, entry: Any) -> int:
        return self.scoring.bucket(getattr(entry, self.first_field))

    @property
    def first_field(self) -> str:
        return self.scoring.ordering[0].removeprefix("-")
