"""What an early review means for the games of a guest and an account that become one player."""

from games.reviews import early
from games.reviews.models import EarlyReview
from players import holdings
from players.models import Player


@holdings.register
class EarlyReviews(holdings.Holding):
    stage = holdings.Stage.GAMES
    models = ()

    def merge(self, guest: Player, account: Player) -> None:
        both = [guest.pk, account.pk]
        for opened in EarlyReview.objects.filter(game__player__in=both).select_related("game"):
            early.mark_later_attempts(opened, both)
