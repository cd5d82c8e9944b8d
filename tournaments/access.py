"""Who may see a tournament, and who may run it."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access import in_clubs_of, is_organiser
from players.models import Player
from pyramid_web.refusals import ForbiddenError
from tournaments.models import Phase, Tournament

UNATTENDED_AFTER = timedelta(minutes=10)
_ATTENDANCE_NOTED_EVERY = timedelta(minutes=1)


def tournaments_seen_by(viewer: Player | None) -> QuerySet[Tournament]:
    """Given the code. A club's are for its members."""
    return Tournament.objects.filter(Q(club=None) | in_clubs_of(viewer))


def may_run(player: Player | None, tournament: Tournament) -> bool:
    """Its organiser, and every organiser of its club."""
    if player is None:
        return False
    club_id = tournament.club_id
    return player.pk == tournament.organiser_id or bool(club_id and is_organiser(player, club_id))


def require_organiser(player: Player | None, tournament: Tournament) -> Player:
    if player is None or not may_run(player, tournament):
        raise ForbiddenError("not_organiser", _("Only the organiser can do that."))
    return player


def is_unattended(tournament: Tournament) -> bool:
    """It waits for an organiser who has gone, so any entrant may begin the next round.

    A lobby's link is sent long before the evening, so there only a ban or a deletion counts.
    """
    if tournament.next_round_at or not tournament.is_between_rounds:
        return False
    if tournament.organiser is None or not tournament.organiser.is_active:
        return True
    last_sign = max(tournament.changed_at, tournament.attended_at)
    return tournament.phase is Phase.BREAK and last_sign + UNATTENDED_AFTER <= timezone.now()


def attendance_is_stale(tournament: Tournament) -> bool:
    is_old = tournament.attended_at + _ATTENDANCE_NOTED_EVERY <= timezone.now()
    return is_old and tournament.finished_at is None


def note_attendance(tournament: Tournament) -> None:
    """An organiser has it open, or has asked how it stands."""
    if attendance_is_stale(tournament):
        Tournament.objects.filter(pk=tournament.pk).update(attended_at=timezone.now())
