"""Ratings as pages read them."""

from django.db.models import QuerySet

from games.boards.scoring import BY_POINTS
from leaderboards.ratings.models import Rating, RatingChange
from players.models import Player
from pyramid_engine.variants import VARIANTS


def board(variant: str) -> QuerySet[Rating]:
    """Best first. Equal points share a rank."""
    shown = Rating.objects.filter(variant=variant, player__is_active=True)
    return shown.select_related("player").order_by("-points", "player")


def rank_of(rating: Rating) -> int:
    return 1 + board(rating.variant).filter(BY_POINTS.better_than(BY_POINTS.score(rating))).count()


def ratings_of(player: Player) -> list[Rating]:
    """One for each variant in which the player has been rated, in the variants' own order."""
    ratings = {rating.variant: rating for rating in Rating.objects.filter(player=player)}
    return [ratings[variant] for variant in VARIANTS if variant in ratings]


def history_of(player: Player, variant: str) -> QuerySet[RatingChange]:
    """Oldest first."""
    changes = RatingChange.objects.filter(player=player, variant=variant)
    return changes.select_related("race").order_by("races")
