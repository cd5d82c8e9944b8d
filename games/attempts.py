"""Attempts at a contest that a player may try more than once. The first is the one that ranks."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games import ending
from games.models import Deal, Game
from players.lookup import lock_player
from players.models import Player
from pyramid_web import limits
from pyramid_web.prepared import prepared


def attempts_at(mode: str, contest_id: int) -> QuerySet[Game]:
    """Everybody's, oldest first."""
    return Game.objects.filter(mode=mode, contest_id=contest_id).order_by("created_at")


def start_attempt(
    player: Player, mode: str, contest_id: int, deal: Deal, *, competes: bool = True, **fields: Any
) -> Game:
    """Resume the player's unfinished attempt, or begin the next with these fields of `Game`."""
    game = _resume_or_begin(player, mode, contest_id, deal, competes, fields)
    if not ending.is_overdue(game.deadline):
        return game
    ending.expire_overdue(Game.objects.filter(pk=game.pk))
    return _resume_or_begin(player, mode, contest_id, deal, competes, fields)


def _resume_or_begin(
    player: Player, mode: str, contest_id: int, deal: Deal, competes: bool, fields: dict[str, Any]
) -> Game:
    with transaction.atomic():
        lock_player(player)  # So that a double tap begins one game.
        earlier = _attempts_by(player.pk, mode, contest_id)
        if unfinished := next((game for game in earlier if not game.is_over), None):
            return unfinished
        is_first = competes and not earlier
        if not is_first:  # Neither practice nor another contest can use up this one's retries.
            limits.NEW_GAMES.spend(f"{player.pk} {mode}" if competes else player.pk)
        game = Game.objects.create(
            player=player,
            deal=deal,
            mode=mode,
            contest_id=contest_id,
            competes=competes,
            first_attempt=is_first,
            **fields,
        )
        game.contest.on_begun()
        return game


@prepared
def _attempts_by(player_id: int, mode: str, contest_id: int) -> QuerySet[Game]:
    return attempts_at(mode, contest_id).filter(player=player_id)


def later_first_attempts(games: Iterable[Game]) -> list[Game]:
    """Those that become retries if all these games are to be one player's."""
    rivals = defaultdict(list)
    for game in games:
        if game.first_attempt and game.contest_id is not None:
            rivals[game.mode, game.contest_id].append(game)
    return [later for each in rivals.values() for later in sorted(each, key=_begun)[1:]]


def _begun(game: Game) -> tuple[bool, datetime]:
    """An attempt begins with its cards. One held unopened must not outrank one that saw them."""
    return game.started_at is None, game.started_at or game.created_at
