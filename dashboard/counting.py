"""Counts each day once it is over, and today as it goes, so that the page reads a row a day."""

from datetime import date, timedelta

from django.db.models import Count, F, Q, Sum
from django.utils import timezone

from clubs.models import Club
from dailies.models import OVERTIME, midnight_after
from dashboard.models import Day
from games.boards.periods import today
from games.models import Game
from games.verdicts import Reason, having
from players.models import Player
from pyramid_web import background
from races.models import Race

DAYS = 28
_ONE_DAY = timedelta(days=1)
_EVERY = timedelta(minutes=5)
_QUICK_TO_COUNT = 2000
"""A day of fewer games is counted again whenever the page is opened."""
_NO_FIRST_SIGHT = set(Reason) - {Reason.PRACTICE}


def recent_days() -> list[Day]:
    """The latest first."""
    dates = _recent_dates()
    stored = Day.objects.in_bulk(dates)
    return [day if (day := stored.get(each)) and _is_fresh(day) else _count(each) for each in dates]


@background.chore(every_s=_EVERY.total_seconds() / 2)
def count_days() -> None:
    dates = _recent_dates()
    stored = Day.objects.in_bulk(dates)
    for each in dates:
        day = stored.get(each)
        if not day or not (_is_final(day) or day.counted_at + _EVERY > timezone.now()):
            _count(each)


def _recent_dates() -> list[date]:
    return [today() - timedelta(ago) for ago in range(DAYS)]


def _is_final(day: Day) -> bool:
    return day.counted_at > midnight_after(day.date) + OVERTIME


def _is_fresh(day: Day) -> bool:
    return _is_final(day) or day.games >= _QUICK_TO_COUNT


def _during(field: str, day: date) -> Q:
    end = midnight_after(day)
    return Q(**{f"{field}__gte": end - _ONE_DAY, f"{field}__lt": end})


def _count(day: date) -> Day:
    counted_at = timezone.now()
    games = Game.objects.filter(_during("created_at", day), player__is_rival=False)
    people = Player.objects.filter(pk__in=games.values("player")).aggregate(
        players=Count("pk"),
        new_players=Count("pk", filter=_during("date_joined", day)),
        back_next_day=Count("pk", filter=_during("date_joined", day - _ONE_DAY)),
        back_next_week=Count("pk", filter=_during("date_joined", day - 7 * _ONE_DAY)),
    )
    tries = games.filter(move_count__gt=0).exclude(having(_NO_FIRST_SIGHT))
    is_clear = Q(status=Game.Status.WON)
    levels = tries.values(level=F("deal__difficulty")).annotate(
        tries=Count("pk"),
        clears=Count("pk", filter=is_clear),
        no_undo=Count("pk", filter=is_clear & Q(log_length=F("move_count"))),
        simulated=Sum("deal__win_rate", default=0),
    )
    counts = people | {
        "counted_at": counted_at,
        "games": games.count(),
        "races": Race.objects.filter(_during("finished_at", day)).count(),
        "clubs": Club.objects.filter(_during("created_at", day)).count(),
        "levels": {row.pop("level"): row for row in map(dict, levels)},
    }
    counted = Day(date=day, **counts)
    Day.objects.bulk_create(
        [counted], update_conflicts=True, unique_fields=["date"], update_fields=list(counts)
    )
    return counted
