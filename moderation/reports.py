"""Players' reports. One changes nothing by itself, however many agree."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy

from moderation.models import REPORTS_KEPT, Report, Subject
from players.lookup import lock_player
from players.models import Player
from pyramid_web import background, limits

_TOO_MANY = gettext_lazy("Too many reports: the limit is %(limit)s per hour. Try again later.")
FROM_AN_ADDRESS = limits.RateLimit("reports_by_address", "60 per hour", _TOO_MANY)
_FROM_A_PLAYER = limits.RateLimit("reports", "10 per hour", _TOO_MANY)


def kind_of(subject: Subject) -> str:
    return str(subject._meta.model_name)


@transaction.atomic
def send(reporter: Player, subject: Subject, reason: str, note: str) -> None:
    """A second on the same subject, while the first waits, takes its place."""
    _FROM_A_PLAYER.spend(reporter.pk)
    lock_player(reporter)
    if not waiting_on(subject).filter(reporter=reporter).update(reason=reason, note=note):
        Report.objects.create(
            reporter=reporter, reason=reason, note=note, **{kind_of(subject): subject}
        )


def waiting() -> QuerySet[Report]:
    return Report.objects.filter(settled_at=None).exclude(club__deleted_at__isnull=False)


def waiting_on(subject: Subject) -> QuerySet[Report]:
    return waiting().filter(**{kind_of(subject): subject})


@background.chore(every_s=6 * 60 * 60)
def forget_old_reports() -> None:
    long_ago = timezone.now() - REPORTS_KEPT
    Report.objects.filter(Q(settled_at__lt=long_ago) | Q(club__deleted_at__lt=long_ago)).delete()
