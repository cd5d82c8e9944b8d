"""Turns attempts at dailies into the rows of their boards."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db.models import QuerySet

from dailies.attempts import all_attempts
from games.models import Game
from games.ranking import Order
from games.verdicts import FACTS, verdict_of
from leaderboards.models import DailyState, Result
from leaderboards.storage import locks, totals
from leaderboards.storage.tallies import Counts

DERIVED_FIELDS = (
    "player_id daily_id is_account is_first is_ranked is_fastest is_shortest time_ms move_count"
).split()

_GAME_FIELDS = [
    *"id player_id contest_id status announced time_ms move_count player__is_guest".split(),
    *FACTS,
]


def derive(games: QuerySet[Game]) -> Iterator[Result]:
    """The results, without points, of attempts that include all of a player's at any one daily."""
    counted = games.filter(player__is_active=True)
    attempts = defaultdict(list)
    for game in counted.order_by("created_at", "id").values_list(*_GAME_FIELDS, named=True):
        attempts[game.player_id, game.contest_id].append(game)
    for of_one_player in attempts.values():
        yield from _results_of(of_one_player)


def count_as_tried(game: Game) -> None:
    """For a first attempt just begun. No board shows it, so it waits for no daily's lock."""
    if game.player.is_active:
        tried = Result(
            game=game,
            player=game.player,
            daily_id=game.contest_id or 0,
            is_account=not game.player.is_guest,
            is_first=True,
            **dict.fromkeys(("is_ranked", "is_fastest", "is_shortest"), False),
        )
        tried.save(force_insert=True)
        Counts([tried]).save()


def refresh(player_ids: Collection[int], daily_ids: Collection[int] | None = None) -> None:
    """Bring players' results, at these dailies or at all, in line with their games.

    Hold the lock on their rows.
    """
    stored = Result.objects.filter(player__in=player_ids)
    games = all_attempts().filter(player__in=player_ids)
    if daily_ids is not None:
        stored, games = stored.filter(daily__in=daily_ids), games.filter(contest_id__in=daily_ids)
    wanted = list(derive(games))
    if daily_ids is None:
        daily_ids = {result.daily_id for result in _differing(stored, wanted)}
        stored = stored.filter(daily__in=daily_ids)
        wanted = [result for result in wanted if result.daily_id in daily_ids]
    if daily_ids:
        locks.lock_dailies(daily_ids)
        replace(stored.all(), wanted)  # Read under the lock, as points may have moved.


def forget(player_id: int) -> None:
    """Hold the lock on their rows."""
    stored = Result.objects.filter(player=player_id)
    locks.lock_dailies(set(stored.values_list("daily", flat=True)))
    replace(stored, [])


def _differing(stored: Iterable[Result], wanted: Iterable[Result]) -> list[Result]:
    old, new = ({_facts(result): result for result in each} for each in (stored, wanted))
    return [result for facts, result in (old | new).items() if (facts in old) != (facts in new)]


def replace(stored: Iterable[Result], wanted: Iterable[Result]) -> None:
    """Write what differs, and carry the tallies and totals along."""
    old = {result.pk: result for result in stored}
    new = {result.pk: result for result in wanted}
    staying = {(result.daily_id, result.player_id) for result in new.values()}
    for game_id in old.keys() & new.keys():
        if _facts(old[game_id]) == _facts(new[game_id]):
            del old[game_id], new[game_id]
    if not old and not new:
        return

    counts = Counts(new.values())
    for result in old.values():
        counts.remove(result)
    reranked = set()
    for game_id, result in (old | new).items():
        if _claim(old.get(game_id)) != _claim(new.get(game_id)):
            reranked.add(result.daily_id)
        elif game_id in old and game_id in new:
            result.points = old[game_id].points
    totals.credit(
        (result, 0)
        for game_id, result in old.items()
        if result.points and not (game_id in new and new[game_id].points)
    )
    if old:
        Result.objects.filter(pk__in=list(old)).delete()
    Result.objects.bulk_create(new.values())
    counts.save()
    changed = {result.daily_id for result in (old | new).values()}
    note_changes(changed, {result.player_id for result in (old | new).values()}, reranked=reranked)
    # A row that has gone carries no version, so only reading the whole board shows it.
    gone = (each for each in old.values() if (each.daily_id, each.player_id) not in staying)
    start_new_edition({result.daily_id for result in gone if result.time_ms is not None})


def note_changes(
    daily_ids: Collection[int], player_ids: Collection[int], *, reranked: Collection[int] = ()
) -> None:
    """Hold the dailies' locks. `reranked` are those whose points may have moved."""
    for state in DailyState.objects.filter(daily__in=daily_ids):
        state.changes += 1
        state.ranking += state.pk in reranked
        state.save(update_fields=["changes", "ranking"])
        Result.objects.filter(daily=state.pk, player__in=player_ids).update(version=state.changes)


def start_new_edition(daily_ids: Collection[int]) -> None:
    if daily_ids:
        DailyState.objects.filter(daily__in=daily_ids).update(edition=uuid4())


def _results_of(attempts: list[Any]) -> Iterator[Result]:
    clears = [game for game in attempts if _is_shown(game)]
    fastest = min(clears, key=Order.TIME.score, default=None)
    shortest = min(clears, key=Order.MOVES.score, default=None)
    for game in attempts:
        if game.first_attempt or game in (fastest, shortest):
            is_clear = game in clears
            yield Result(
                game_id=game.id,
                player_id=game.player_id,
                daily_id=game.contest_id,
                is_account=not game.player__is_guest,
                is_first=game.first_attempt,
                is_ranked=is_clear and verdict_of(game).is_ranked,
                is_fastest=game is fastest,
                is_shortest=game is shortest,
                time_ms=game.time_ms if is_clear else None,
                move_count=game.move_count if is_clear else None,
            )


def _is_shown(game: Any) -> bool:
    return game.status == Game.Status.WON and game.announced and verdict_of(game).is_comparable


def _facts(result: Result) -> tuple[object, ...]:
    return (result.pk, *(getattr(result, field) for field in DERIVED_FIELDS))


def _claim(result: Result | None) -> tuple[object, ...] | None:
    """All that decides a result's points, and its effect on those of others."""
    if result is None or not result.is_ranked:
        return None
    is_left_out = settings.PYRAMID_ACCOUNTS_ONLY_BOARDS and not result.is_account
    return (result.player_id, is_left_out, *Order.TIME.score(result))
