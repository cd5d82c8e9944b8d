"""How games end without a win, and how every ending is made known.

All of it is idempotent: any process may settle any game, at any time, more than once.
"""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.models import Game
from pyramid_web import background, bus

logger = logging.getLogger(__name__)

GRACE = timedelta(seconds=2)
"""Time after a deadline in which moves that arrived before it can still be committed."""

GAMES_ENDED = "games-ended"
"""A bus topic. Its payload is a list of games' ids."""


def is_overdue(deadline: datetime | None) -> bool:
    return deadline is not None and deadline + GRACE <= timezone.now()


def resign(game_id: str) -> Game:
    """Give the game up, unless it has ended already."""
    expire(game_id)
    _active(game_id).update(status=Game.Status.RESIGNED, finished_at=timezone.now())
    return announce(game_id)


def end_at(game_id: str, status: Game.Status, moment: datetime) -> None:
    """For a player whose moves are all committed, and who may be ahead of the clock."""
    _active(game_id).update(status=status, finished_at=moment)
    announce(game_id)


def expire(game_id: str) -> None:
    """End the game if its deadline has passed. The caller allows for moves in flight."""
    overdue = _active(game_id).filter(deadline__lte=timezone.now())
    overdue.update(status=Game.Status.EXPIRED, finished_at=F("deadline"))


def expire_overdue(games: QuerySet[Game]) -> None:
    """End and announce those of these games whose deadline and grace have passed."""
    overdue = games.filter(
        announced=False, status=Game.Status.ACTIVE, deadline__lte=timezone.now() - GRACE
    )
    for game_id in list(overdue.values_list("pk", flat=True)):
        expire(game_id)
        announce(game_id)


def announce(game_id: str) -> Game:
    """Tell its contest, if the game is over and that is still to do. Gives the game as it is."""
    return announce_together([game_id])[0]


def announce_together(game_ids: Sequence[str]) -> list[Game]:
    """The same in one transaction, for games of one kind that `finishes_together`."""
    claimed: list[Game] = []
    try:
        with transaction.atomic():
            if games := _claim(game_ids):
                type(games[0].contest).on_finished_together(games)
                ended = [game.pk for game in games]
                transaction.on_commit(lambda: bus.publish(GAMES_ENDED, ended))
        claimed = games
    except (OperationalError, InterfaceError) as error:
        logger.warning("Game %s will be announced later: %s", ", ".join(game_ids), error)
    except Exception:
        if len(game_ids) > 1:  # One game's fault must not keep the others off their boards.
            return [announce(game_id) for game_id in game_ids]
        logger.exception("Game %s could not be announced", game_ids[0])
    # A result stands, whatever became of the boards.
    rest = set(game_ids) - {game.pk for game in claimed}
    found = claimed + (list(Game.objects.filter(pk__in=rest)) if rest else [])
    if not found:
        raise Game.DoesNotExist
    return found


@background.chore(every_s=5)
def settle_games() -> None:
    """Catch what no socket saw: deadlines of abandoned games, and endings cut off by a crash."""
    expire_overdue(Game.objects.all())
    unannounced = Game.objects.filter(announced=False, finished_at__lte=timezone.now() - GRACE)
    for game_id in list(unannounced.values_list("pk", flat=True)):
        announce(game_id)


def _active(game_id: str) -> QuerySet[Game]:
    return Game.objects.filter(pk=game_id, status=Game.Status.ACTIVE)


def _claim(game_ids: Sequence[str]) -> list[Game]:
    """Lock, in id order, mark and read at once. The ORM's statements cost as much as ten moves."""
    table, marks = Game._meta.db_table, ", ".join(["%s"] * len(game_ids))
    lock = "FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""
    statement = (
        f"UPDATE {table} SET announced = true WHERE id IN (SELECT id FROM {table} WHERE id IN "
        f"({marks}) AND status <> %s AND NOT announced ORDER BY id {lock}) RETURNING *"
    )
    return list(Game.objects.raw(statement, [*game_ids, Game.Status.ACTIVE]))
