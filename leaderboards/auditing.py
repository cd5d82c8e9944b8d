"""Replays every stored log through the engine, and compares what is stored beside it."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from itertools import groupby
from operator import attrgetter

from games.models import Deal, Game, LoggedMove
from games.ranking import race_score, ranked
from games.standings import daily_standing
from pyramid_engine.errors import EngineError
from pyramid_engine.layout import Layout
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.records import IllegalRecordError, Record
from races.models import Racer

_BATCH = 500

Log = list[tuple[int, str, int]]
"""The place, move and time of each entry."""


def deal_faults() -> Iterator[str]:
    for deal in Deal.objects.order_by("pk").iterator():
        try:
            if deal.seed and Layout.from_seed(deal.rules, deal.seed) != deal.layout:
                yield f"Deal {deal.pk}: its cards are not those of its seed."
            elif deal.line and not Playthrough.replay(deal.layout, deal.line.split()).position.won:
                yield f"Deal {deal.pk}: its line does not win."
        except EngineError:
            # The engine's own words could name a card of a live deal.
            yield f"Deal {deal.pk}: its cards or its line cannot be played."


def game_faults() -> Iterator[str]:
    games = Game.objects.select_related("deal").order_by("pk")
    batch = list(games[:_BATCH])
    while batch:
        logs: defaultdict[str, Log] = defaultdict(list)
        entries = LoggedMove.objects.filter(game__in=batch).order_by("game", "seq")
        for game_id, seq, move, at_ms in entries.values_list("game", "seq", "move", "at_ms"):
            logs[game_id].append((seq, move, at_ms))
        for game in batch:
            yield from (f"Game {game.pk}: {fault}." for fault in _faults_of(game, logs[game.pk]))
        batch = list(games.filter(pk__gt=batch[-1].pk)[:_BATCH])


def race_faults() -> Iterator[str]:
    seats = Racer.objects.filter(race__finished_at__isnull=False).select_related("game", "race")
    for race, field in groupby(seats.order_by("race").iterator(), attrgetter("race")):
        results = [(seat, seat.game) for seat in field if seat.game]
        for place, (seat, game) in ranked(results, lambda result: race_score(result[1])):
            if seat.place != place:
                yield f"Race {race.code}: game {game.pk} has place {seat.place}, not {place}."


def _faults_of(game: Game, log: Log) -> Iterator[str]:
    if len(log) > game.log_length and _has_gone_on(game):
        log = log[: game.log_length]
    if [seq for seq, _, _ in log] != list(range(1, len(log) + 1)):
        yield "its log has a gap"
        return
    try:
        playthrough = Record(game.deal.layout, tuple(move for _, move, _ in log)).replay()
    except IllegalRecordError as error:
        yield f"move {error.at + 1} of its log is illegal"
        return
    except EngineError:
        yield "its deal cannot be read"
        return
    times = [at_ms for _, _, at_ms in log]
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
    if game.daily_id and game.standing != Game.Standing.PRACTICE:
        # The pace that holds a clear is a setting, and may have been another at the time.
        standings = {game.standing, daily_standing(game)}
        if len(standings) > 1 and standings != {Game.Standing.RANKED, Game.Standing.HELD}:
            yield f"its standing is {game.standing}, not {daily_standing(game)}"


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
