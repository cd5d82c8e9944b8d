"""Beginning a practice game: from the deal, or from a position in a review."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.deals import dealing
from games.live import play_moves
from games.models import PRACTICE, Deal, Game
from players.lookup import lock_player
from players.models import Player
from pyramid_engine.review.lines import Line
from pyramid_web import limits

_UNTOUCHED_KEPT = timedelta(minutes=10)
"""After this, a game with no move has nothing to resume but a clock that has run on."""


@transaction.atomic
def start_practice(player: Player, deal: Deal, *, resume: bool = False) -> Game:
    lock_player(player)
    unfinished = player.games.filter(deal=deal, mode=PRACTICE, status=Game.Status.ACTIVE)
    worth_resuming = unfinished.exclude(
        log_length=0, created_at__lt=timezone.now() - _UNTOUCHED_KEPT
    )
    if resume and (game := worth_resuming.order_by("-created_at").first()):
        return game
    return Game.objects.create(player=player, deal=deal, mode=PRACTICE)


@transaction.atomic
def play_on(player: Player, game: Game, opening: Line) -> Game:
    """A practice game of the same cards, with the opening already played."""
    limits.NEW_GAMES.spend(player.pk)
    deal = game.deal
    if deal.purpose != PRACTICE:  # A ranked deal serves its one purpose only.
        deal = dealing.numbered_deal(deal.rules, deal.seed)
    practice = start_practice(player, deal)
    practice.assisted = practice.head_start = True
    practice.save(update_fields=["assisted", "head_start"])
    return play_moves(practice, opening, [0] * len(opening))
