"""Keeps challenges and attempts true as games end and players change."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver

from games.models import Game
from games.signals import game_finished
from ghosts import fairness
from ghosts.models import Attempt, Challenge
from players.models import Player
from players.signals import guest_merging, player_erasing, player_exporting


@receiver(game_finished)
def judge_attempt(game: Game, **_: Any) -> None:
    if game.mode == Game.Mode.GHOST and (attempt := Attempt.objects.filter(game=game).first()):
        attempt.game = game  # The sender reports this copy's standing to the player.
        fairness.reassess(attempt)


@receiver(guest_merging)
def merge_attempts(guest: Player, account: Player, **_: Any) -> None:
    """Of two first attempts at a challenge, the one that was dealt its cards first stays so."""
    attempts = Attempt.objects.filter(player__in=[guest, account])
    tried = set()
    as_begun = (F("game__started_at").asc(nulls_last=True), "game__created_at")
    for attempt in attempts.filter(is_first=True).order_by(*as_begun):
        if attempt.challenge_id in tried:
            attempts.filter(pk=attempt.pk).update(is_first=False)
        tried.add(attempt.challenge_id)
    attempts.filter(player=guest).update(player=account)

    # The games are all the account's by now, and one may show that it knew another's deal.
    locked = attempts.select_related("game__deal").select_for_update(no_key=True, of=["game"])
    for attempt in locked.order_by("game"):
        fairness.reassess(attempt)
    unmarked = Challenge.objects.filter(game__player=account, knew_deal=False)
    for challenge in unmarked.select_related("game__deal").defer("steps"):
        if fairness.knew_deal(challenge.game):
            unmarked.filter(pk=challenge.pk).update(knew_deal=True)


@receiver(player_erasing)
def erase_challenges(player: Player, **_: Any) -> None:
    """A ghost that others have raced stays, nameless, as part of their results."""
    Attempt.objects.filter(player=player).delete()
    Challenge.objects.filter(game__player=player, attempts=None).delete()


@receiver(player_exporting)
def export_challenges(player: Player, **_: Any) -> dict[str, object]:
    made = Challenge.objects.filter(game__player=player).defer("steps").order_by("created_at")
    tried = Attempt.objects.filter(player=player).order_by("game__created_at")
    return {
        "ghost_challenges": [
            {"code": each.code, "game": each.game_id, "created_at": each.created_at.isoformat()}
            for each in made
        ],
        "ghost_attempts": [
            {"challenge": code, "game": game_id, "first_attempt": is_first}
            for code, game_id, is_first in tried.values_list("challenge__code", "game", "is_first")
        ],
    }
