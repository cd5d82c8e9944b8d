"""What becomes of a player's games when they sign in, download their data or leave."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from games import visibility
from games.models import Game, LoggedMove
from games.standings import daily_standing
from players.models import Player
from players.references import unreferenced
from players.signals import guest_signing_in, player_erased, player_exporting, player_leaving

_EXPORTED_FIELDS = (
    "id mode status standing first_attempt assisted created_at started_at finished_at "
    "time_ms move_count cleared"
).split()


@receiver(guest_signing_in)
def merge_games(guest: Player, account: Player, **_: Any) -> None:
    """Where both tried a daily, the attempt begun first stays the first attempt."""
    guests_dailies = guest.games.filter(first_attempt=True).values("daily")
    rivals = Q(player=account, first_attempt=True, daily__in=guests_dailies)
    first_attempts = defaultdict(list)
    for game in _lock(Q(player=guest) | rivals | Q(player=account, announced=False)):
        if game.first_attempt:
            first_attempts[game.daily_id].append(game)
    for attempts in first_attempts.values():
        for later in sorted(attempts, key=_begun)[1:]:
            later.first_attempt = False
            later.standing = daily_standing(later)
            later.save(update_fields=["first_attempt", "standing"])
    guest.games.update(player=account)


@receiver(player_leaving)
def lock_games(player: Player, **_: Any) -> None:
    _lock(Q(player=player, announced=False))


@receiver(player_erased)
def delete_games(player: Player, **_: Any) -> None:
    """A game stays where it is part of other players' results."""
    own = player.games.exclude(mode=Game.Mode.RACE)
    unreferenced(own, ignoring={"games", "reviews"}).delete()


@receiver(player_exporting)
def export_games(player: Player, **_: Any) -> dict[str, Any]:
    """Each game whose deal is public is also a record, which `verify` reads."""
    games = list(player.games.select_related("deal", "daily").order_by("created_at"))
    logs = defaultdict(list)
    entries = LoggedMove.objects.filter(game__player=player).order_by("game", "seq")
    for game_id, move, at_ms in entries.values_list("game", "move", "at_ms").iterator():
        logs[game_id].append((move, at_ms))
    return {"games": [_exported(player, game, logs[game.id]) for game in games]}


def _lock(which: Q) -> list[Game]:
    """A win in flight then comes wholly before or after.

    In id order, as the move log locks them, and before the apps above take locks of their own.
    """
    return list(Game.objects.filter(which).order_by("pk").select_for_update(no_key=True))


def _begun(game: Game) -> tuple[bool, datetime]:
    """An attempt begins with its cards. One held unopened must not outrank one that saw them."""
    return game.started_at is None, game.started_at or game.created_at


def _exported(player: Player, game: Game, log: list[tuple[str, int]]) -> dict[str, Any]:
    exported = {field: getattr(game, field) for field in _EXPORTED_FIELDS} | {
        "variant": game.deal.variant,
        "date": game.daily.date if game.daily else None,
        "moves": [move for move, _ in log],
        "times_ms": [at_ms for _, at_ms in log],
    }
    if visibility.may_see_record(player, game):
        exported["deck"] = game.deal.cards.split()
        if seed := visibility.public_seed(game.deal):
            exported["seed"] = seed
    return exported
