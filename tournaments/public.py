"""The site's own tournament. Its row is made only when someone comes to look at it."""

from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from pyramid_engine.variants import CLASSIC
from tournaments.clockwork import LEAD
from tournaments.models import Tournament
from tournaments.planning import unused_code

ROUNDS = 5
LIMIT_S = 300
BREAK_S = 45

_LONGEST = timedelta(seconds=ROUNDS * (LIMIT_S + BREAK_S))


def next_start() -> datetime | None:
    """The next that can still be joined for its first round. None on a site that holds none."""
    earliest = timezone.now() + LEAD
    return min((start for start in _starts() if start > earliest), default=None)


def joinable_now() -> Tournament | None:
    """One that has begun, and has a round to come. It asks only in the half hour after a start."""
    now = timezone.now()
    if recent := [start for start in _starts() if start - LEAD <= now <= start + _LONGEST]:
        begun = Tournament.objects.filter(is_public=True, starts_at__in=recent, finished_at=None)
        return begun.filter(race__number__lt=F("rounds")).select_related("race").last()
    return None


def coming() -> Tournament | None:
    if (start := next_start()) is None:
        return None
    plan = {
        "code": unused_code,
        "variant": CLASSIC.key,
        "rounds": ROUNDS,
        "limit_s": LIMIT_S,
        "break_s": BREAK_S,
        "next_round_at": start,
    }
    return Tournament.objects.get_or_create(is_public=True, starts_at=start, defaults=plan)[0]


def _starts() -> list[datetime]:
    today = timezone.now().date()
    return [
        datetime.combine(today + timedelta(days=days), time, UTC)
        for days in (-1, 0, 1, 2)
        for time in settings.PYRAMID_TOURNAMENT_TIMES
    ]
