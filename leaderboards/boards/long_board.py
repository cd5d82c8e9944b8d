"""A board too long to read whole: a page of it, one player's place, and their neighbours.

Nothing here counts or skips more than one bucket's entries, so a long board costs little more.
"""

from abc import abstractmethod
from collections import Counter
from functools import cached_property
from typing import Any

from django.db.models import Count, Q, QuerySet

from games.boards.board import Place
from games.ranking import Score, ranked
from leaderboards.boards.paged_board import NEIGHBOURS, PagedBoard
from leaderboards.storage.tallies import read_tally
from pyramid_web.api import PAGE_SIZE


class LongBoard(PagedBoard):
    tally: str | None = None
    """The name under which its buckets are kept counted. Without one, they are counted afresh."""

    @abstractmethod
    def results(self) -> QuerySet[Any]:
        """Rows with a `player`, `is_account` and the scoring's fields."""

    @cached_property
    def entries(self) -> QuerySet[Any]:
        return self.audience.narrow(self.results())

    @cached_property
    def _ranks(self) -> dict[Score, int]:
        return {}

    @cached_property
    def buckets(self) -> list[tuple[int, int]]:
        if self.tally and self.audience.members is None:
            return read_tally(self.tally, self.audience)
        counts: Counter[int] = Counter()
        for value, count in (
            self.entries.values_list(self.first_field).annotate(Count("pk")).order_by()
        ):
            counts[self.scoring.bucket(value)] += count
        return sorted(counts.items())

    @cached_property
    def total(self) -> int:
        return sum(count for _bucket, count in self.buckets)

    def page(self, number: int, size: int = PAGE_SIZE) -> list[Place]:
        skipped = (number - 1) * size
        before = 0
        for bucket, count in self.buckets:
            if before + count > skipped:
                rest = self._in_order(self.scoring.from_bucket(bucket))
                return self._places(list(rest[skipped - before :][:size]), skipped)
            before += count
        return []

    @cached_property
    def own(self) -> Place | None:
        if self.audience.viewer is None:
            return None
        found = self.entries.filter(player=self.audience.viewer).select_related("player")
        return next((self._place(entry) for entry in found), None)

    def count_above(self, own: Place) -> int:
        tied = self.entries.filter(self.scoring.equal_to(self.scoring.score(own.entry)))
        return own.rank - 1 + tied.filter(player__lt=own.player.pk).count()

    def around_own(self) -> list[Place]:
        if self.own is None:
            return []
        score, own_id = self.scoring.score(self.own.entry), self.own.player.pk
        tied = self.scoring.equal_to(score)
        above = self._nearest(tied & Q(player__lt=own_id), self.scoring.better_than(score), up=True)
        below = self._nearest(tied & Q(player__gt=own_id), self.scoring.worse_than(score), up=False)
        return [*reversed(above), self.own, *below]

    def _in_order(self, condition: Q) -> QuerySet[Any]:
        matching = self.entries.filter(condition).select_related("player")
        return matching.order_by(*self.scoring.ordering, "player_id")

    def _nearest(self, tied: Q, beyond: Q, *, up: bool) -> list[Place]:
        # Two queries, since an index serves each alone but not their union.
        found: list[Any] = []
        for condition in (tied, beyond):
            entries = self._in_order(condition)
            found += (entries.reverse() if up else entries)[:NEIGHBOURS]
        return [self._place(entry) for entry in found[:NEIGHBOURS]]

    def _places(self, entries: list[Any], skipped: int) -> list[Place]:
        first_rank = self._rank(entries[0]) if entries and skipped else 1
        ranks = ranked(entries, self.scoring.score, skipped=skipped, first_rank=first_rank)
        return [
            Place(rank, entry, self.audience.is_viewer(entry.player_id)) for rank, entry in ranks
        ]

    def _place(self, entry: Any) -> Place:
        return Place(self._rank(entry), entry, self.audience.is_viewer(entry.player_id))

    def _rank(self, entry: Any) -> int:
        score, own_bucket = self.scoring.score(entry), self.bucket_of(entry)
        if score not in self._ranks:
            near = self.scoring.from_bucket(own_bucket) & self.scoring.better_than(score)
            far = sum(count for bucket, count in self.buckets if bucket < own_bucket)
            self._ranks[score] = 1 + far + self.entries.filter(near).count()
        return self._ranks[score]
