"""A round's points, and a tournament's standings."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from games.boards.audience import Audience
from games.boards.board import Board
from games.boards.field_points import Award, score_field
from games.boards.scoring import BY_PLACING
from games.ranking import Score, ranked
from players.models import Player
from races.models import Racer
from tournaments.models import Entrant, Result, Tournament


def score_round(field: Iterable[Racer]) -> list[Award[Racer]]:
    """For the seats of a finished race. Whoever earned no place in it has no result."""
    return score_field(
        field, lambda seat: BY_PLACING.score(seat.game) if seat.earned_place else None
    )


class Total(NamedTuple):
    entrant: Entrant
    points: int
    clears: int
    time_ms: int
    """Over those clears."""

    @classmethod
    def of(cls, entrant: Entrant, results: Sequence[Result | None]) -> "Total":
        had = [result for result in results if result]
        times = [result.clear_ms for result in had if result.clear_ms is not None]
        return cls(entrant, sum(result.points for result in had), len(times), sum(times))

    @property
    def player(self) -> Player:
        return self.entrant.player


class ByTotal:
    def score(self, entry: Total) -> Score:
        return (-entry.points, -entry.clears, entry.time_ms)


class TournamentBoard(Board):
    """Over the finished rounds. A banned entrant is left out, though others keep their points."""

    scoring = ByTotal()

    def __init__(
        self,
        tournament: Tournament,
        viewer: Player | None = None,
        entrants: Sequence[Entrant] | None = None,
    ) -> None:
        super().__init__(Audience(viewer))
        self.tournament = tournament
        self.entrants = entrants_of(tournament) if entrants is None else entrants

    def results(self) -> Iterable[Total]:
        return [Total.of(each, each.results) for each in self.entrants if _is_listed(each)]

    @cached_property
    def ranks_before(self) -> dict[int, int]:
        """By entrant, as they stood before the last finished round, for those who had played."""
        before = [
            Total.of(entrant, earlier)
            for entrant in filter(_is_listed, self.entrants)
            if any(earlier := entrant.results[: max(0, self.tournament.rounds_finished - 1)])
        ]
        return {total.entrant.pk: rank for rank, total in ranked(before, self.scoring.score)}

    def results_by_round(self, entrant: Entrant) -> list[Result | None]:
        return entrant.results + [None] * (self.tournament.rounds_finished - len(entrant.scores))


def entrants_of(tournament: Tournament) -> list[Entrant]:
    return list(tournament.entrants.select_related("player").order_by("pk"))


def _is_listed(entrant: Entrant) -> bool:
    if entrant.scores:
        return not entrant.player.is_banned
    return entrant.player.is_active and not entrant.withdrawn
