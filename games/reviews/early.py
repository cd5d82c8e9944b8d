"""A player's own review of a deal that is still live, and what it costs them."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games import attempts
from games.models import Game
from games.reviews.models import EarlyReview
from players.lookup import lock_player
from players.models import Player


def is_offered(viewer: Player | None, game: Game) -> bool:
    """To its own player, once it and their first attempt are over, if its contest allows."""
    return (
        viewer is not None
        and viewer.pk == game.player_id
        and bool(game.contest.early_review_warning)
        and game.is_over
        and not game.deal.is_public
        and not _attempts_beside(game).filter(first_attempt=True, finished_at=None).exists()
    )


def is_accepted(game: Game) -> bool:
    """Whether its player has accepted the warning, for any of their attempts at its contest."""
    return EarlyReview.objects.filter(game__in=_attempts_beside(game)).exists()


@transaction.atomic
def accept(game: Game) -> None:
    lock_player(game.player)  # An attempt that is beginning comes wholly before or after.
    EarlyReview.objects.get_or_create(game=game, defaults={"opened_at": timezone.now()})
    _attempts_beside(game).filter(competes=True, finished_at=None).update(assisted=True)


def mark_if_reviewed(attempt: Game) -> None:
    """For an attempt that has just begun, under its player's lock."""
    if attempt.competes and not attempt.first_attempt and is_accepted(attempt):
        attempt.assisted = True
        attempt.save(update_fields=["assisted"])


def mark_later_attempts(early: EarlyReview, player_ids: list[int]) -> None:
    """For players who become one: those that had not ended when it was opened are assisted."""
    tried = _everyones(early.game).filter(player__in=player_ids, competes=True)
    later = tried.filter(Q(finished_at=None) | Q(finished_at__gt=early.opened_at))
    later.exclude(pk=early.game_id).update(assisted=True)


def _attempts_beside(game: Game) -> QuerySet[Game]:
    return _everyones(game).filter(player=game.player_id)


def _everyones(game: Game) -> QuerySet[Game]:
    assert game.contest_id is not None
    return attempts.attempts_at(game.mode, game.contest_id)
