"""Whether a player had met a deal's cards in another game."""

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Deal, Game


def games_on(deal: Deal, player_id: int) -> QuerySet[Game]:
    """The games in which the player was dealt these cards.

    The cards are compared, since a seed or a pasted deck deals them again under another `Deal`.
    """
    return Game.objects.filter(player=player_id, deal__cards=deal.cards, started_at__isnull=False)


def knew_deal(game: Game) -> bool:
    """Whether its player was dealt the same cards in another game before this one ended."""
    others = games_on(game.deal, game.player_id).exclude(pk=game.pk)
    return others.filter(started_at__lte=game.finished_at or timezone.now()).exists()


def note_on_attempt(game: Game) -> None:
    """Store what the player's other games now say. Of a retry it goes without saying."""
    game.knew_deal = game.first_attempt and knew_deal(game)
    game.save(update_fields=["knew_deal"])
