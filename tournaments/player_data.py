"""What becomes of a player's entries when they sign in, are banned, leave or download them."""

from contextlib import suppress
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from players import holdings
from players.models import Player
from races.models import Racer
from tournaments import tally
from tournaments.access import tournaments_seen_by
from tournaments.lookup import NoTournamentError, holding
from tournaments.models import Entrant, Tournament
from tournaments.news import tournament_changed


@holdings.register
class Entries(holdings.Holding):
    stage = holdings.Stage.CONTESTS
    models = (Tournament, Entrant)

    def merge(self, guest: Player, account: Player) -> None:
        """Two entrants become one. In a round that both played, the account's game counts."""
        for tournament in _of(guest).order_by("pk"):
            with suppress(NoTournamentError), holding(tournament):
                if tournament.organiser_id == guest.pk:
                    tournament.organiser = account
                    tournament.save(update_fields=["organiser"])
                _merge_entries(tournament, guest, account)
                tally.store(tournament)

    def rename(self, player: Player) -> None:
        for tournament in _of(player).filter(finished_at=None):
            tournament_changed(tournament)

    def refresh(self, player: Player) -> None:
        """A ban takes their places, and those behind move up. Lifting it gives them back."""
        entries = player.entries.filter(place=None) if player.is_active else player.entries.all()
        for tournament in Tournament.objects.filter(entrants__in=entries).order_by("pk"):
            with suppress(NoTournamentError), holding(tournament):
                if tournament.finished_at:
                    tally.store(tournament)
        self.rename(player)

    def erase(self, player: Player) -> None:
        """An entry that has been in a round stays: it is part of the others' results."""
        self.rename(player)
        seats = Racer.objects.filter(player=player, race__round__tournament=OuterRef("tournament"))
        unplayed = player.entries.filter(~Exists(seats))
        for tournament in Tournament.objects.filter(entrants__in=unplayed).order_by("pk"):
            with suppress(NoTournamentError), holding(tournament):
                tournament.entrants.filter(player=player).delete()

    def export(self, player: Player) -> dict[str, Any]:
        entries = {entrant.tournament_id: entrant for entrant in player.entries.all()}
        seen = set((_of(player) & tournaments_seen_by(player)).values_list("pk", flat=True))
        return {
            "tournaments": [
                {
                    "code": each.code,
                    "name": each.title if each.pk in seen else None,
                    "organiser": each.organiser_id == player.pk,
                    "entry": _exported(entries[each.pk]) if each.pk in entries else None,
                }
                for each in _of(player).order_by("pk")
            ]
        }


def _of(player: Player) -> QuerySet[Tournament]:
    entered = player.entries.values("tournament")
    return Tournament.objects.filter(Q(organiser=player) | Q(pk__in=entered))


def _merge_entries(tournament: Tournament, guest: Player, account: Player) -> None:
    entries = {
        each.player_id: each for each in tournament.entrants.filter(player__in=[guest, account])
    }
    if len(entries) < 2:
        tournament.entrants.filter(player=guest).update(player=account)
        return
    kept, second = entries[account.pk], entries[guest.pk]
    kept.barred = kept.barred or second.barred
    kept.withdrawn = kept.barred or (kept.withdrawn and second.withdrawn)
    kept.joined_at = min(kept.joined_at, second.joined_at)
    kept.save()
    second.delete()


def _exported(entrant: Entrant) -> dict[str, Any]:
    return {
        "joined_at": entrant.joined_at.isoformat(),
        "withdrawn": entrant.withdrawn,
        "removed": entrant.barred,
        "points": entrant.points,
        "round_points": [result and result.points for result in entrant.results],
        "place": entrant.place,
    }
