"""What happens at set times, and when people simply go away. Every process does all of it."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from pyramid_engine.solver.pool import Priority
from pyramid_web import background
from pyramid_web.refusals import RefusalError
from races import finishing
from races.starting import COUNTDOWN
from tournaments import deals, planning, rounds
from tournaments.lookup import holding
from tournaments.models import MIN_ENTRANTS, Tournament

LEAD = COUNTDOWN + timedelta(seconds=2)
"""The field is drawn this long before a set time, so that the cards come on the second."""
IDLE_BREAK = timedelta(days=1)
IDLE_LOBBY = timedelta(days=30)
TOO_LATE = timedelta(days=1)
"""For a tournament with a start time to find its second entrant."""


@background.chore(every_s=1)
def keep_time() -> None:
    is_due = Q(next_round_at__lte=timezone.now() + LEAD)
    is_ending = Q(race__cut_short=True, race__finished_at=None)
    for tournament in _unfinished().filter(is_due | is_ending):
        with suppress(RefusalError):  # It has changed, or the solver is busy: look again shortly.
            if tournament.next_round_at:
                _begin_or_give_up(tournament)
            elif tournament.race and finishing.is_overdue(tournament.race):
                finishing.settle(tournament.race.pk)


@background.chore(every_s=5)
def deal_ahead() -> None:
    if settings.PYRAMID_PREPARE_AHEAD:
        wanting = _unfinished().filter(next_deal=None).alias(size=Count("entrants"))
        is_likely = Q(race=None, size__gte=MIN_ENTRANTS) | Q(race__number__lt=F("rounds"))
        for tournament in wanting.filter(is_likely).order_by("race", "starts_at"):
            with suppress(RefusalError):
                deals.prepare(tournament, Priority.BACKGROUND)


@background.chore(every_s=600)
def tidy_tournaments() -> None:
    """An abandoned one finishes with the rounds that it had, or goes if it had none."""
    now = timezone.now()
    idle = _unfinished().filter(
        Q(race__finished_at__isnull=False, changed_at__lte=now - IDLE_BREAK)
        | Q(race=None, changed_at__lte=now - IDLE_LOBBY, attended_at__lte=now - IDLE_LOBBY),
        next_round_at=None,
    )
    for tournament in list(idle):
        with suppress(RefusalError), holding(tournament):
            if idle.filter(pk=tournament.pk).exists():
                give_up(tournament)


def give_up(tournament: Tournament) -> None:
    """For one that is between rounds, and whose row is held."""
    if tournament.race_id:
        rounds.finish(tournament)
    else:
        planning.discard(tournament)


def _begin_or_give_up(tournament: Tournament) -> None:
    due_at = tournament.next_round_at
    assert due_at is not None, "Only the clock's rounds come here."
    if rounds.has_field(tournament):
        rounds.begin(tournament, due_at)
    elif tournament.is_public or tournament.race_id or due_at + TOO_LATE <= timezone.now():
        with holding(tournament):
            if tournament.next_round_at == due_at and not rounds.has_field(tournament):
                give_up(tournament)


def _unfinished() -> QuerySet[Tournament]:
    return Tournament.objects.filter(finished_at=None).select_related("race")
