"""A challenge's own board: the ghost and everybody's first attempts, placed as in a race."""

from dataclasses import dataclass

from games.models import Game
from games.ranking import race_score, ranked
from ghosts.fairness import Caveat, caveats
from ghosts.models import Challenge
from players.models import Player

BOARD_SIZE = 20


@dataclass(frozen=True)
class Row:
    rank: int | None
    """None for an attempt that has a caveat. The ghost, the mark to beat, always has one."""
    game: Game
    caveats: list[Caveat]
    is_ghost: bool
    is_own: bool


@dataclass(frozen=True)
class Board:
    rows: list[Row]
    """The top of the board, and the ghost and the viewer wherever they are."""
    total: int

    @property
    def left_out(self) -> int:
        return self.total - len(self.rows)

    @property
    def has_unplaced(self) -> bool:
        return any(row.rank is None for row in self.rows)

    @property
    def own(self) -> Row | None:
        return next((row for row in self.rows if row.is_own and not row.is_ghost), None)


def board_of(challenge: Challenge, viewer: Player | None) -> Board:
    ghost = challenge.game
    firsts = challenge.attempts.filter(is_first=True, player__is_active=True)
    finished = firsts.exclude(game__status=Game.Status.ACTIVE).select_related("game__player")
    entries = {ghost: caveats(ghost, knew_deal=challenge.knew_deal)}
    for attempt in finished.order_by("game__finished_at"):
        entries[attempt.game] = caveats(attempt.game, knew_deal=attempt.knew_deal)

    fair = [game for game, found in entries.items() if game == ghost or not found]
    aside = [game for game, found in entries.items() if game != ghost and found]
    placed: list[tuple[int | None, Game]] = [
        *ranked(fair, race_score),
        *((None, game) for game in sorted(aside, key=race_score)),
    ]
    viewer_id = viewer.pk if viewer else None
    rows = [
        Row(rank, game, entries[game], is_ghost=game == ghost, is_own=game.player_id == viewer_id)
        for index, (rank, game) in enumerate(placed)
        if index < BOARD_SIZE or game == ghost or game.player_id == viewer_id
    ]
    return Board(rows, len(placed))
