"""Who is in a date's field, and with what result: read from the memberships and the games."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Case, DateTimeField, F, Q, Value, When

from clubs.models import Club, FormerMember, FormerSetting, KeptAttempt, Member
from clubs.seasons import close_of, open_date_at
from dailies.attempts import all_attempts
from dailies.models import Daily
from games.models import Game
from games.ranking import Order
from games.verdicts import Reason, having

RANKED_TIME = Case(
    When(Q(status=Game.Status.WON, announced=True) & ~having(set(Reason)), then=F("time_ms"))
)
"""Of a game that is a result for a club. Null for any other."""


class Attempt(NamedTuple):
    """A member's first. Of one that is no result, nothing is told but its status."""

    player_id: int
    time_ms: int | None
    move_count: int | None
    game_id: str | None = None
    status: str = Game.Status.EXPIRED


@dataclass(frozen=True)
class Terms:
    """A club's members and settings as they were when a date closed, or are until it does."""

    variant: str
    order: Order
    stays: dict[int, list[tuple[date, date]]]
    """For each member, the runs of dates that closed while they were in the club."""

    def admits(self, player_id: int, day: date) -> bool:
        return any(first <= day <= last for first, last in self.stays[player_id])

    def members_on(self, day: date) -> list[int]:
        return [player_id for player_id in self.stays if self.admits(player_id, day)]


def terms_at_close(club_id: str, day: date) -> Terms:
    """It never asks the time, so a season closes without anything being done."""
    close = close_of(day)
    counted = Q(club=club_id, joined_at__lt=close) & (
        Q(player__is_active=True) | Q(player__deleted_at__isnull=False)
    )
    # A union is one statement, so it cannot miss a row on its way from one table to the other.
    never = Value(None, DateTimeField())
    present = Member.objects.filter(counted).values_list("player", "joined_at", never)
    former = FormerMember.objects.filter(counted).values_list("player", "joined_at", "left_at")
    stays = defaultdict(list)
    for player_id, joined_at, left_at in former.union(present, all=True):
        last = open_date_at(left_at) - timedelta(days=1) if left_at else date.max
        stays[player_id].append((open_date_at(joined_at), last))

    current = Club.objects.filter(pk=club_id).values_list("variant", "by", never)
    earlier = FormerSetting.objects.filter(club=club_id, until__gte=close)
    settings = earlier.values_list("variant", "by", "until").union(current, all=True)
    variant, by, _ = min(settings, key=lambda each: (each[2] is None, each[2]))
    members = {pk: runs for pk, runs in stays.items() if any(day <= last for _, last in runs)}
    return Terms(variant, Order(by), members)


def fields_on(terms: Terms, days: Collection[date]) -> dict[date, list[Attempt]]:
    fields: dict[date, list[Attempt]] = {day: [] for day in days}
    dailies = Daily.objects.filter(variant=terms.variant, date__in=days)
    dates = dict(dailies.values_list("pk", "date"))
    members = list(terms.stays)
    games = all_attempts().filter(first_attempt=True, contest_id__in=dates, player__in=members)
    kept = KeptAttempt.objects.filter(daily__in=dates)
    played = games.values_list("contest_id", "player", RANKED_TIME, "move_count", "pk", "status")
    for daily_id, player_id, time_ms, move_count, *rest in [
        *played,
        *kept.values_list("daily", "player", "time_ms", "move_count"),
    ]:
        day = dates[daily_id]
        if player_id in terms.stays and terms.admits(player_id, day):
            moves = None if time_ms is None else move_count
            fields[day].append(Attempt(player_id, time_ms, moves, *rest))
    return {day: sorted(field, key=lambda each: each.player_id) for day, field in fields.items()}
