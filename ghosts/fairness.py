"""What keeps an attempt from being compared with the others."""

from enum import StrEnum

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Deal, Game
from games.standings import is_too_fast
from ghosts.models import Attempt


class Caveat(StrEnum):
    """The value is the mark on the board."""

    HINTS = "had hints"
    KNEW_DEAL = "knew the deal"
    TOO_FAST = "too fast"

    @property
    def reason(self) -> str:
        return {
            Caveat.HINTS: "you took a hint",
            Caveat.KNEW_DEAL: "you have played this deal in another game",
            Caveat.TOO_FAST: "it was faster than a person can usually play",
        }[self]


def games_on(deal: Deal, player_id: int) -> QuerySet[Game]:
    """The games in which the player was dealt these cards.

    The cards are compared, since a seed or a pasted deck deals them again under another `Deal`.
    """
    return Game.objects.filter(player=player_id, deal__cards=deal.cards, started_at__isnull=False)


def knew_deal(game: Game) -> bool:
    """Whether its player was dealt the same cards in another game before this one ended."""
    others = games_on(game.deal, game.player_id).exclude(pk=game.pk)
    return others.filter(started_at__lte=game.finished_at or timezone.now()).exists()


def caveats(game: Game, *, knew_deal: bool) -> list[Caveat]:
    applies = {
        Caveat.HINTS: game.assisted,
        Caveat.KNEW_DEAL: knew_deal,
        Caveat.TOO_FAST: game.time_ms is not None and is_too_fast(game.time_ms, game.move_count),
    }
    return [caveat for caveat in Caveat if applies[caveat]]


def standing_of(attempt: Attempt) -> Game.Standing:
    found = caveats(attempt.game, knew_deal=attempt.knew_deal)
    if Caveat.HINTS in found:
        return Game.Standing.ASSISTED
    if not attempt.is_first:
        return Game.Standing.RETRY
    if Caveat.KNEW_DEAL in found:
        return Game.Standing.PRACTICE
    return Game.Standing.HELD if Caveat.TOO_FAST in found else Game.Standing.RANKED


def reassess(attempt: Attempt) -> None:
    """Store what the player's other games now say of this attempt."""
    attempt.knew_deal = knew_deal(attempt.game)
    attempt.save(update_fields=["knew_deal"])
    attempt.game.standing = standing_of(attempt)
    attempt.game.save(update_fields=["standing"])
