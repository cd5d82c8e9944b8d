"""Coming and going. Each action is harmless when repeated."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.access import is_member
from games import ending
from games.models import Game
from players.lookup import lock_player
from players.models import Player
from pyramid_web.refusals import ConflictError, ForbiddenError
from tournaments.access import require_organiser
from tournaments.lookup import OTHER_TOURNAMENTS, NoTournamentError, holding
from tournaments.models import MAX_ENTRANTS, Entrant, Tournament
from tournaments.tally import seats_in


def field_of(tournament: Tournament) -> QuerySet[Entrant]:
    """Those who would be in a round that began now."""
    return tournament.entrants.filter(withdrawn=False, player__is_active=True)


@transaction.atomic
def join(tournament: Tournament, player: Player) -> None:
    """For the next round to begin. One who withdrew comes back with their points."""
    lock_player(player)  # Or a guest could be merged away under the new entry.
    with holding(tournament):
        if tournament.club_id and not is_member(player, tournament.club_id):
            raise NoTournamentError
        entrant = tournament.entrants.filter(player=player).first()
        if entrant is None or entrant.withdrawn:
            require_room_for(tournament, entrant)
            tournament.entrants.update_or_create(player=player, defaults={"withdrawn": False})


def require_room_for(tournament: Tournament, entrant: Entrant | None) -> None:
    """Refuse if a newcomer, or this entrant who has withdrawn, could not join."""
    if tournament.finished_at:
        raise ConflictError("finished", _("This tournament is over."), [OTHER_TOURNAMENTS])
    if entrant and entrant.barred:
        raise ForbiddenError("removed", _("The organiser removed you from this tournament."))
    if not tournament.has_round_to_come:
        raise ConflictError("last_round", _("The last round has begun, so nobody else can join."))
    if entrant is None and tournament.entrants.filter(barred=False).count() >= MAX_ENTRANTS:
        message = ngettext(
            "This tournament is full: it holds %(count)d entrant.",
            "This tournament is full: it holds %(count)d entrants.",
            MAX_ENTRANTS,
        )
        raise ConflictError("full", message % {"count": MAX_ENTRANTS}, [OTHER_TOURNAMENTS])


def withdraw(tournament: Tournament, player: Player) -> None:
    """They keep their points, and give up any game in play."""
    with holding(tournament):
        take_out(tournament, player.pk)


def remove(tournament: Tournament, player: Player | None, entrant_id: int) -> None:
    """As if they had withdrawn, but they cannot come back."""
    with holding(tournament):
        organiser = require_organiser(player, tournament)
        if entrant := tournament.entrants.filter(pk=entrant_id).first():
            if entrant.player_id == organiser.pk:
                raise ConflictError("is_organiser", _("To stop playing yourself, withdraw."))
            take_out(tournament, entrant.player_id, barred=True)


def take_out(tournament: Tournament, player_id: int, *, barred: bool = False) -> None:
    """For a tournament whose row is held. One who never played leaves nothing behind."""
    if tournament.finished_at:
        return
    entry = tournament.entrants.filter(player=player_id, barred=False)
    if barred or seats_in(tournament).filter(player=player_id).exists():
        entry.update(withdrawn=True, barred=barred)
    else:
        entry.delete()
    in_play = Game.objects.filter(
        racer__race=tournament.race_id or 0, player=player_id, status=Game.Status.ACTIVE
    )
    if game_id := in_play.values_list("pk", flat=True).first():
        # Afterwards, since games come first in the order of locks.
        transaction.on_commit(lambda: ending.resign(game_id))
