"""What becomes of a player's seats when they sign in, leave the site, or ask for their data."""

from contextlib import suppress
from typing import Any

from django.db.models import QuerySet

from games import ending
from games.models import Game
from players import holdings
from players.models import Player
from races import lobby
from races.lookup import NoRaceError
from races.models import Connection, Race, Racer
from races.news import rooms_changed


@holdings.register
class Seats(holdings.Holding):
    stage = holdings.Stage.CONTESTS
    models = (Race, Race.barred.through, Racer, Connection)

    def merge(self, guest: Player, account: Player) -> None:
        account.barred_from.add(*guest.barred_from.all())
        # Nobody can play on in a second seat. Its game ends before any race's row is held.
        _give_up(Racer.objects.filter(player=guest, race__racers__player=account))
        for race in Race.objects.filter(racers__player=guest).order_by("pk"):
            with suppress(NoRaceError), lobby.holding(race):
                seats = race.racers.filter(player=guest)
                # A countdown that began during the merge has given the guest one more game.
                Game.objects.filter(racer__in=seats, player=guest).update(player=account)
                if lobby.seat_of(race, account) is None:
                    seats.update(player=account)
                elif race.starts_at:
                    # Both games were played, and the others' places rest on them.
                    seats.update(player=account, second_seat=True)
                else:
                    if race.host_id == guest.pk:
                        race.host = account
                        race.save(update_fields=["host"])
                    lobby.vacate(race, *seats)
        Race.objects.filter(host=guest).update(host=account)

    def refresh(self, player: Player) -> None:
        if not player.is_active:
            _withdraw(player)
        self.rename(player)

    def rename(self, player: Player) -> None:
        unfinished = player.seats.filter(race__finished_at=None)
        rooms_changed(*unfinished.values_list("race__code", flat=True))

    def erase(self, player: Player) -> None:
        """Seats in races that began stay: they are part of the others' results."""
        self.refresh(player)
        player.barred_from.clear()

    def export(self, player: Player) -> dict[str, Any]:
        seats = player.seats.select_related("race").order_by("pk")
        return {
            "races": [
                {
                    "code": seat.race.code,
                    "variant": seat.race.variant,
                    "public": seat.race.is_public,
                    "joined_at": seat.joined_at.isoformat(),
                    "game": seat.game_id,
                    "place": seat.place,
                }
                for seat in seats
            ]
        }


def _withdraw(player: Player) -> None:
    """So that nobody is kept waiting for a player who cannot come back."""
    _give_up(player.seats.all())
    for race in Race.objects.filter(racers__player=player, starts_at=None).order_by("pk"):
        with suppress(NoRaceError):
            lobby.leave(race, player)


def _give_up(seats: QuerySet[Racer]) -> None:
    in_play = Game.objects.filter(racer__in=seats, status=Game.Status.ACTIVE)
    for game_id in list(in_play.order_by("pk").values_list("pk", flat=True)):
        ending.resign(game_id)
