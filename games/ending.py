"""How games end without a win, and how every ending is made known.

All of it is idempotent: any process may settle any game, at any time, more than once.
"""

import logging
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.models import Game
from pyramid_web import background, bus

logger = logging.getLogger(__name__)

GRACE = timedelta(seconds=2)
"""Time after a deadline in which moves that arrived before it can still be committed."""

GAME_ENDED = "game-ended"
"""A bus topic. Its payload is a game's id."""

# Locks, marks and reads the game at once. The ORM's two statements cost as much as ten moves.
_CLAIM = (
    f"UPDATE {Game._meta.db_table} SET announced = true "
    "WHERE id = %s AND status <> %s AND NOT announced RETURNING *"
)


def is_overdue(deadline: datetime | None) -> bool:
    return deadline is not None and deadline + GRACE <= timezone.now()


def resign(game_id: str) -> Game:
    """Give the game up, unless it has ended already."""
    expire(game_id)
    _active(game_id).update(status=Game.Status.RESIGNED, finished_at=timezone.now())
    return announce(game_id)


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
    try:
        with transaction.atomic():
            if claimed := list(Game.objects.raw(_CLAIM, [game_id, Game.Status.ACTIVE])):
                game: Game = claimed[0]
                game.contest.on_finished()
                transaction.on_commit(lambda: bus.publish(GAME_ENDED, game_id))
                return game
    except (OperationalError, InterfaceError) as error:
        logger.warning("Game %s will be announced later: %s", game_id, error)
    except Exception:
        logger.exception("Game %s could not be announced", game_id)
    # The result stands, whatever became of the boards.
    return Game.objects.get(pk=game_id)


@background.chore(every_s=5)
def settle_games() -> None:
    """Catch what no socket saw: deadlines of abandoned games, and endings cut off by a crash."""
    expire_overdue(Game.objects.all())
    unannounced = Game.objects.filter(announced=False, finished_at__lte=timezone.now() - GRACE)
    for game_id in list(unannounced.values_list("pk", flat=True)):
        announce(game_id)


def _active(game_id: str) -> QuerySet[Game]:
    return Game.objects.filter(pk=game_id, status=Game.Status.ACTIVE)
