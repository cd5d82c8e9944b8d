"""What becomes of a player's games when they sign in, download their data or leave."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q

from games import attempts, contests, visibility
from games.models import Game
from games.result_words import result_in_words
from games.timed_moves import TimedMove, logs_of
from games.verdicts import Reason, having
from players import holdings
from players.models import Player
from players.references import unreferenced

_EXPORTED_FIELDS = (
    "id mode status standing assisted created_at started_at finished_at move_count cleared"
).split()


@holdings.register
class Games(holdings.Holding):
    stage = holdings.Stage.GAMES
    models = (Game,)

    def merge(self, guest: Player, account: Player) -> None:
        """Where both tried a contest, the attempt begun first stays the first attempt."""
        tried = guest.games.filter(first_attempt=True).values("contest_id")
        rivals = Q(player=account, first_attempt=True, contest_id__in=tried)
        locked = _lock(Q(player=guest) | rivals | Q(player=account, announced=False))
        retries = [game.pk for game in attempts.later_first_attempts(locked)]
        Game.objects.filter(pk__in=retries).update(first_attempt=False)
        guest.games.update(player=account)

    def ranked_results(self, player: Player) -> set[str]:
        """A held clear is among them: it has only to be approved."""
        by_cards = [kind.mode for kind in contests.kinds() if kind.places_by_cards]
        ended = player.games.exclude(status=Game.Status.ACTIVE)
        results = ended.filter(Q(status=Game.Status.WON) | Q(mode__in=by_cards))
        ranked = results.exclude(having(set(Reason) - {Reason.HELD}))
        return set(ranked.values_list("pk", flat=True))

    def describe(self, results: Collection[str]) -> list[str]:
        games = contests.with_contests(Game.objects.filter(pk__in=results)).order_by("-created_at")
        return [
            f"{game.contest.kind_label} · {game.contest.title} · {result_in_words(game)}"
            for game in games
        ]

    def erase(self, player: Player) -> None:
        """They are only locked here. `UnclaimedGames` deletes them."""
        _lock(Q(player=player, announced=False))

    def export(self, player: Player) -> dict[str, Any]:
        """Each game whose deal is public is also a record, which `verify` reads."""
        own = visibility.games_seen_by(player).filter(player=player)
        games = list(contests.with_contests(own).order_by("created_at"))
        logs = logs_of(player.games.all())
        return {"games": [_exported(game, logs[game.pk]) for game in games]}


@holdings.register
class UnclaimedGames(holdings.Holding):
    stage = holdings.Stage.LEFTOVERS
    models = ()

    def erase(self, player: Player) -> None:
        """A game stays where it is part of other players' results."""
        unreferenced(player.games.all(), ignoring={"games", "reviews"}).delete()


def _lock(which: Q) -> list[Game]:
    """A win in flight then comes wholly before or after. In id order, as the move log locks."""
    return list(Game.objects.filter(which).order_by("pk").select_for_update(no_key=True))


def _exported(game: Any, log: list[TimedMove]) -> dict[str, Any]:
    date = game.contest.date
    exported = {field: getattr(game, field) for field in _EXPORTED_FIELDS} | {
        "verdict": game.verdict.code,
        "reasons": game.verdict.reasons,
        "variant": game.deal.variant,
        "date": date,
        "first_attempt": game.first_attempt and date is not None,  # The format's is of its date.
        "time_ms": game.claimed_ms,
        "moves": [entry.move for entry in log],
        "times_ms": [entry.at_ms for entry in log],
    }
    if game.has_record:
        exported["deck"] = game.deal.cards.split()
        if seed := game.deal.public_seed:
            exported["seed"] = seed
    return exported
