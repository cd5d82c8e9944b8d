"""The move log. Nothing else writes moves.

`commit` is plain SQL, three statements a batch, because the ORM costs several times more a move.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain
from typing import NamedTuple

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper

from games.models import Game, LoggedMove
from games.standings import daily_standing
from pyramid_engine.records import Record

MAX_BATCH = 1000
"""Keeps a statement within SQLite's limit on parameters."""

_GAMES = Game._meta.db_table
_MOVES = LoggedMove._meta.db_table


class Entry(NamedTuple):
    """A move that the engine has accepted, and how the game stands after it."""

    game_id: str
    seq: int
    move: str
    at_ms: int
    move_count: int
    taken: int
    pass_number: int
    won: bool
    source: Hashable
    """The copy of the game that it was checked against."""


@dataclass(slots=True)
class _Head:
    """The end of one game's log, as the batch goes on."""

    is_active: bool
    length: int


def commit(batch: Sequence[Entry]) -> list[bool]:
    """Append a batch in one transaction, and say for each entry whether the log now holds it.

    An entry that is already there is a success. One that conflicts fails alone, together with the
    later entries from its source, which were checked against a game that no longer exists.
    """
    with transaction.atomic(), connection.cursor() as cursor:
        heads = _lock(cursor, {entry.game_id for entry in batch})
        fresh: dict[tuple[str, int], Entry] = {}
        stale: set[Hashable] = set()
        held = []
        for entry in batch:
            is_held = entry.source not in stale and _place(entry, heads.get(entry.game_id), fresh)
            if not is_held:
                stale.add(entry.source)
            held.append(is_held)
        if fresh:
            _write(cursor, list(fresh.values()))
    return held


def record_of(game: Game) -> Record:
    """The whole game, unseen cards included. Ask `games.visibility` before showing it."""
    log = list(game.log.order_by("seq").values_list("move", "at_ms"))
    return Record(
        game.deal.layout,
        moves=tuple(move for move, _ in log),
        seed=game.deal.seed or None,
        times_ms=tuple(at_ms for _, at_ms in log),
    )


def _lock(cursor: CursorWrapper, game_ids: set[str]) -> dict[str, _Head]:
    # In id order, so that two processes cannot deadlock. SQLite has locked everything already.
    lock = "FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
    cursor.execute(
        f"SELECT id, status, log_length FROM {_GAMES} "
        f"WHERE id IN {_rows(1, len(game_ids))} ORDER BY id {lock}",
        list(game_ids),
    )
    return {
        game_id: _Head(status == Game.Status.ACTIVE, length)
        for game_id, status, length in cursor.fetchall()
    }


def _place(entry: Entry, head: _Head | None, fresh: dict[tuple[str, int], Entry]) -> bool:
    if head is None:
        return False
    if entry.seq <= head.length:
        if twin := fresh.get((entry.game_id, entry.seq)):
            return twin.move == entry.move
        return LoggedMove.objects.filter(
            game=entry.game_id, seq=entry.seq, move=entry.move
        ).exists()
    if not head.is_active or entry.seq > head.length + 1:
        return False
    head.length, head.is_active = entry.seq, not entry.won
    fresh[entry.game_id, entry.seq] = entry
    return True


def _write(cursor: CursorWrapper, entries: list[Entry]) -> None:
    cursor.execute(
        f"INSERT INTO {_MOVES} (game_id, seq, move, at_ms) VALUES {_rows(len(entries), 4)}",
        list(chain.from_iterable((e.game_id, e.seq, e.move, e.at_ms) for e in entries)),
    )
    latest = {entry.game_id: entry for entry in entries}.values()
    cursor.execute(
        f"UPDATE {_GAMES} SET log_length = new.column2, move_count = new.column3, "
        "taken = new.column4, pass_number = new.column5 "
        f"FROM (VALUES {_rows(len(latest), 5)}) AS new WHERE id = new.column1",
        list(
            chain.from_iterable(
                (e.game_id, e.seq, e.move_count, e.taken, e.pass_number) for e in latest
            )
        ),
    )
    for entry in latest:
        if entry.won:
            _record_win(entry)


def _record_win(entry: Entry) -> None:
    game = Game.objects.get(pk=entry.game_id)
    assert game.started_at is not None, "A game's clock starts before its first move."
    game.status = Game.Status.WON
    game.time_ms = entry.at_ms
    game.finished_at = game.started_at + timedelta(milliseconds=entry.at_ms)
    if game.daily_id and game.standing == Game.Standing.RANKED:
        game.standing = daily_standing(game)
    game.save(update_fields=["status", "time_ms", "finished_at", "standing"])


def _rows(count: int, width: int) -> str:
    return ",".join([f"({','.join(['%s'] * width)})"] * count)
