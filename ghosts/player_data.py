"""What becomes of a player's challenges. Their attempts are games, and go with the others."""

from typing import Any

from ghosts import familiarity
from ghosts.contest import GhostContest
from ghosts.models import Challenge
from players import holdings
from players.models import Player


@holdings.register
class Challenges(holdings.Holding):
    stage = holdings.Stage.CONTESTS
    models = ()

    def merge(self, guest: Player, account: Player) -> None:
        """The games are all the account's by now, and one may show that it knew another's deal."""
        for attempt in (
            GhostContest.games().filter(player=account).select_related("deal").order_by("pk")
        ):
            familiarity.note_on_attempt(attempt)
        unmarked = Challenge.objects.filter(game__player=account, knew_deal=False)
        for challenge in unmarked.select_related("game__deal").defer("steps"):
            if familiarity.knew_deal(challenge.game):
                unmarked.filter(pk=challenge.pk).update(knew_deal=True)

    def erase(self, player: Player) -> None:
        """A ghost that others have raced stays, nameless, as part of their results."""
        raced = GhostContest.games().exclude(player=player).values("contest_id")
        Challenge.objects.filter(game__player=player).exclude(pk__in=raced).delete()

    def export(self, player: Player) -> dict[str, Any]:
        made = Challenge.objects.filter(game__player=player).defer("steps").order_by("created_at")
        tried = GhostContest.games().filter(player=player).order_by("created_at")
        challenges = Challenge.objects.filter(pk__in=tried.values("contest_id"))
        codes: dict[int | None, str] = dict(challenges.values_list("pk", "code"))
        return {
            "ghost_challenges": [
                {"code": each.code, "game": each.game_id, "created_at": each.created_at.isoformat()}
                for each in made
            ],
            "ghost_attempts": [
                {"challenge": codes[pk], "game": game_id, "first_attempt": is_first}
                for pk, game_id, is_first in tried.values_list("contest_id", "pk", "first_attempt")
            ],
        }
