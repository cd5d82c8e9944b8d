"""The move log. Nothing else writes moves.

`commit` is three fixed statements, each given the whole batch as one JSON value. The ORM, or even a
placeholder for each field, would cost more than everything else on a move's path.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from typing import NamedTuple

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from pydantic_core import to_json

from games.haste import is_too_fast
from games.models import Game, LoggedMove
from games.timed_moves import TimedMove, log_of, logs_of
from pyramid_engine.records import Record

MAX_BATCH = 1000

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
    log = log_of(game)
    return Record(
        game.deal.layout,
        moves=tuple(entry.move for entry in log),
        seed=game.deal.seed or None,
        times_ms=tuple(entry.at_ms for entry in log),
    )


def _lock(cursor: CursorWrapper, game_ids: set[str]) -> dict[str, _Head]:
    # In id order, so that two processes cannot deadlock. SQLite has locked everything already.
    lock = "FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
    _execute(
        cursor,
        f"SELECT id, status, log_length FROM {_GAMES} "
        f"WHERE id IN (SELECT game_id FROM batch) ORDER BY id {lock}",
        [(game_id,) for game_id in game_ids],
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
    _execute(
        cursor,
        f"INSERT INTO {_MOVES} (game_id, seq, move, at_ms) SELECT * FROM batch",
        [entry[:4] for entry in entries],
    )
    latest = {entry.game_id: entry for entry in entries}.values()
    _execute(
        cursor,
        f"UPDATE {_GAMES} SET log_length = batch.seq, move_count = batch.move_count, "
        "taken = batch.taken, pass_number = batch.pass_number FROM batch WHERE id = batch.game_id",
        [entry[:7] for entry in latest],
    )
    if won := [entry.game_id for entry in latest if entry.won]:
        games = list(Game.objects.filter(pk__in=won))
        logs = logs_of(games)
        for game in games:
            _record_win(game, logs[game.pk])


def _record_win(game: Game, log: list[TimedMove]) -> None:
    assert game.started_at is not None, "A game's clock starts before its first move."
    game.status = Game.Status.WON
    game.time_ms = time_ms = log[-1].at_ms
    game.finished_at = game.started_at + timedelta(milliseconds=time_ms)
    game.too_fast = is_too_fast(log)
    game.save(update_fields=["status", "time_ms", "finished_at", "too_fast"])


def _execute(cursor: CursorWrapper, statement: str, rows: list[tuple[object, ...]]) -> None:
    """Run a statement that reads `batch`: these rows, which hold the first fields of entries."""
    table = _batch_table(connection.vendor, len(rows[0]))
    cursor.execute(f"WITH batch AS ({table}) {statement}", [to_json(rows).decode()])


@cache
def _batch_table(vendor: str, width: int) -> str:
    columns = []
    for at, name in enumerate(Entry._fields[:width]):
        kind = "text" if Entry.__annotations__[name] is str else "bigint"
        value = f"value->>{at}" if vendor == "postgresql" else f"json_extract(value, '$[{at}]')"
        columns.append(f"CAST({value} AS {kind}) AS {name}")
    rows = "json_array_elements(%s)" if vendor == "postgresql" else "json_each(%s)"
    return f"SELECT {', '.join(columns)} FROM {rows}"
