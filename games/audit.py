"""Replays every stored log through the engine, and compares what is stored beside it."""

from collections.abc import Iterator
from datetime import timedelta

from games.models import Deal, Game
from games.timed_moves import TimedMove, logs_of
from pyramid_engine.errors import EngineError
from pyramid_engine.layout import Layout
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.records import IllegalRecordError, Record

_BATCH = 500


def faults() -> Iterator[str]:
    yield from _deal_faults()
    yield from _game_faults()


def _deal_faults() -> Iterator[str]:
    for deal in Deal.objects.order_by("pk").iterator():
        try:
            if deal.seed and Layout.from_seed(deal.rules, deal.seed) != deal.layout:
                yield f"Deal {deal.pk}: its cards are not those of its seed."
            elif deal.line and not Playthrough.replay(deal.layout, deal.line.split()).position.won:
                yield f"Deal {deal.pk}: its line does not win."
        except EngineError:
            # The engine's own words could name a card of a live deal.
            yield f"Deal {deal.pk}: its cards or its line cannot be played."


def _game_faults() -> Iterator[str]:
    games = Game.objects.select_related("deal").order_by("pk")
    batch = list(games[:_BATCH])
    while batch:
        logs = logs_of(batch)
        for game in batch:
            yield from (f"Game {game.pk}: {fault}." for fault in _faults_of(game, logs[game.pk]))
        batch = list(games.filter(pk__gt=batch[-1].pk)[:_BATCH])


def _faults_of(game: Game, log: list[TimedMove]) -> Iterator[str]:
    if len(log) > game.log_length and _has_gone_on(game):
        log = log[: game.log_length]
    if [entry.seq for entry in log] != list(range(1, len(log) + 1)):
        yield "its log has a gap"
        return
    try:
        playthrough = Record(game.deal.layout, tuple(entry.move for entry in log)).replay()
    except IllegalRecordError as error:
        yield f"move {error.at + 1} of its log is illegal"
        return
    except EngineError:
        yield "its deal cannot be read"
        return
    times = [entry.at_ms for entry in log]
    yield from _timing_faults(game, times)
    position = playthrough.position
    if position.won != (game.status == Game.Status.WON):
        yield f"it is stored as {game.status}, but its log {'wins' if position.won else 'does not'}"
    replayed = {
        "log_length": len(log),
        "move_count": playthrough.move_count,
        "taken": (1 << game.deal.rules.pyramid_size) - 1 - position.pyramid,
        "pass_number": position.pass_number,
        "time_ms": times[-1] if position.won else None,
    }
    for field, value in replayed.items():
        if getattr(game, field) != value:
            yield f"{field} is {getattr(game, field)}, but its log gives {value}"
    if game.first_attempt and not game.competes:
        yield "it is a first attempt, but is not played for a place"
    if (game.ruling or game.too_fast) and not position.won:
        yield "it is judged as a clear, but is none"


def _timing_faults(game: Game, times: list[int]) -> Iterator[str]:
    if times != sorted(times):
        yield "the times in its log run backwards"
    if times and game.started_at and game.deadline:
        # Times are rounded to the millisecond.
        last_move = game.started_at + timedelta(milliseconds=times[-1] - 1)
        if last_move > game.deadline:
            yield "its last move came after its deadline"


def _has_gone_on(game: Game) -> bool:
    """On a running site, moves arrive between the reading of a game and that of its log."""
    return Game.objects.filter(pk=game.pk, log_length__gt=game.log_length).exists()
