"""What a player's games add up to, variant by variant."""

from dataclasses import dataclass

from django.db.models import Count, Min, Q, QuerySet

from games.models import Game
from games.verdicts import UNEARNED, having
from leaderboards.models import Result
from players.models import Player
from pyramid_engine.variants import VARIANTS, Variant

_EARNED_CLEAR = Q(status=Game.Status.WON) & ~having(UNEARNED)


@dataclass(frozen=True)
class Figures:
    variant: Variant
    finished: int
    won: int
    best_time_ms: int | None
    fewest_moves: int | None


def figures_of(player: Player, games: QuerySet[Game]) -> list[Figures]:
    """Bests come from ranked dailies alone, since a practice deal can be chosen or learnt."""
    finished = games.exclude(status=Game.Status.ACTIVE).values_list("deal__variant")
    counts = {
        key: rest
        for key, *rest in finished.annotate(Count("pk"), won=Count("pk", filter=_EARNED_CLEAR))
    }
    ranked = Result.objects.filter(player=player, is_ranked=True).values_list("daily__variant")
    bests = {key: rest for key, *rest in ranked.annotate(Min("time_ms"), Min("move_count"))}
    return [
        Figures(variant, *counts[key], *bests.get(key, (None, None)))
        for key, variant in VARIANTS.items()
        if key in counts
    ]
