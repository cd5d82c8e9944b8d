"""A game in play: its position in memory, against which each move is checked."""

from collections.abc import Sequence
from functools import partial
from typing import Self

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import ending, log, visibility
from games.models import Game
from games.signals import progress_committed
from games.timed_moves import log_of
from pyramid_engine.moves import Move, parse_move
from pyramid_engine.playthrough import Playthrough
from pyramid_web import background
from pyramid_web.refusals import ConflictError


class LiveGame:
    """It runs ahead of the database by the entries not yet committed. On a conflict, load anew."""

    __slots__ = ("_last_ms", "_seen", "_started", "date", "deadline", "game", "playthrough")

    def __init__(self, game: Game) -> None:
        assert game.started_at is not None, "Cards are only dealt on a running clock."
        self.game = game
        """The row as it was loaded."""
        self.date = game.contest.date
        self.deadline = game.deadline.timestamp() if game.deadline else None
        self.playthrough = Playthrough(game.deal.layout)
        self._started = game.started_at.timestamp()
        self._seen = bytearray([self.playthrough.seen])
        self._last_ms = 0
        # Later moves may have been committed since the row was read; the two must agree.
        for entry in log_of(game)[: game.log_length] if game.log_length else ():
            self._advance(parse_move(entry.move), entry.at_ms)

    @classmethod
    def load(cls, game_id: str) -> Self:
        """Read the game, starting its clock if these are the first cards that its player gets."""
        game = Game.objects.select_related("deal").get(pk=game_id)
        if game.started_at is None:
            Game.objects.filter(pk=game_id, started_at=None).update(started_at=timezone.now())
            game.refresh_from_db(fields=["started_at"])
        return cls(game)

    def play(self, move: Move, arrived: float) -> log.Entry:
        """Check a move that arrived at this Unix time, and give the entry to commit."""
        # A system clock may step back; the log's times never do.
        self._advance(move, max(self._last_ms, self.elapsed_ms(arrived)))
        position = self.playthrough.position
        whole = (1 << position.layout.variant.pyramid_size) - 1
        return log.Entry(
            self.game.id,
            len(self.playthrough.log),
            str(move),
            self._last_ms,
            self.playthrough.move_count,
            whole ^ position.pyramid,
            position.pass_number,
            position.won,
            self,
        )

    @property
    def moved_at(self) -> float:
        """The Unix time of its last move, or else of its start."""
        return self._started + self._last_ms / 1000

    def elapsed_ms(self, now: float) -> int:
        return max(0, round((now - self._started) * 1000))

    def revealed_by(self, seq: int) -> dict[str, str]:
        layout = self.playthrough.position.layout
        return visibility.turned_up(layout, self._seen[seq - 1], self._seen[seq])

    def _advance(self, move: Move, at_ms: int) -> None:
        self.playthrough.play(move)
        self._seen.append(self.playthrough.seen)
        self._last_ms = at_ms


def play_moves(game: Game, moves: Sequence[str], times_ms: Sequence[int]) -> Game:
    """Play moves without a socket, at these times since the start, by the same checks and log.

    Those who watch the game hear of its progress as they do from a socket.
    """
    live = LiveGame.load(game.id)
    assert live.game.started_at is not None
    started = live.game.started_at.timestamp()
    entries = [
        live.play(parse_move(move), started + at_ms / 1000)
        for move, at_ms in zip(moves, times_ms, strict=True)
    ]
    for first in range(0, len(entries), log.MAX_BATCH):
        if not all(log.commit(entries[first : first + log.MAX_BATCH])):
            raise ConflictError("conflict", _("This game was changed from elsewhere."))
    report = partial(progress_committed.send_robust, None, entries=entries)
    transaction.on_commit(lambda: background.call_on_loop(report))
    return ending.announce(game.id)
