"""A challenge's own board: the ghost and everybody's first attempts, placed as in a race."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from games.boards.audience import Audience
from games.boards.board import Board, Place
from games.boards.scoring import BY_PLACING
from games.models import Game
from games.verdicts import Verdict
from games.visibility import games_seen_by
from ghosts.models import Challenge
from players.models import Player
from pyramid_web.durations import decimals_to_tell_apart

BOARD_SIZE = 20


class Row(NamedTuple):
    place: Place
    verdict: Verdict
    is_ghost: bool


class ChallengeBoard(Board):
    scoring = BY_PLACING

    def __init__(self, challenge: Challenge, viewer: Player | None) -> None:
        super().__init__(Audience(viewer))
        self.challenge = challenge

    def results(self) -> Iterable[Game]:
        firsts = self.challenge.attempts.filter(first_attempt=True, player__is_active=True)
        finished = firsts.exclude(status=Game.Status.ACTIVE).select_related("player", "deal")
        return [self.challenge.game, *finished.order_by("finished_at")]

    def has_place(self, entry: Game) -> bool:
        counts = self.challenge.can_be_beaten if self._is_ghost(entry) else entry.verdict.is_ranked
        return counts and entry.cleared > 0

    @cached_property
    def rows(self) -> list[Row]:
        """The top of the board, and the ghost and the viewer wherever they are."""
        return [
            self._row(place)
            for index, place in enumerate(self.places)
            if index < BOARD_SIZE or place.is_own or self._is_ghost(place.entry)
        ]

    @cached_property
    def own(self) -> Place | None:
        """The viewer's attempt, and not their ghost."""
        return next((row.place for row in self.rows if row.place.is_own and not row.is_ghost), None)

    @cached_property
    def replays(self) -> set[str]:
        """The ids of the rows' games that the viewer may watch. A club's ghost is not theirs to."""
        shown = games_seen_by(self.audience.viewer).filter(has_record=True)
        ids = [row.place.entry.pk for row in self.rows]
        return set(shown.filter(pk__in=ids, move_count__gt=0).values_list("pk", flat=True))

    @cached_property
    def decimals(self) -> int:
        return decimals_to_tell_apart(row.place.entry.claimed_ms for row in self.rows)

    @property
    def left_out(self) -> int:
        return self.total - len(self.rows)

    @property
    def has_unplaced(self) -> bool:
        return any(not (row.place.rank or row.is_ghost) for row in self.rows)

    @property
    def challengers(self) -> list[Game]:
        """The attempts of all but the ghost's maker, best first."""
        maker_id = self.challenge.game.player_id
        return [place.entry for place in self.places if place.entry.player_id != maker_id]

    def _row(self, place: Place) -> Row:
        is_ghost = self._is_ghost(place.entry)
        return Row(place, self.challenge.verdict if is_ghost else place.entry.verdict, is_ghost)

    def _is_ghost(self, game: Game) -> bool:
        return game.pk == self.challenge.game_id
