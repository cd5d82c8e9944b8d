"""A month of dailies, with their winners."""

from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.db.models import OuterRef, Q, Subquery

from dailies import schedule
from dailies.models import Daily
from games.boards.audience import Audience
from games.boards.periods import Period
from games.ranking import Order
from leaderboards.models import Result
from pyramid_engine.variants import Variant


@dataclass(frozen=True)
class ArchivedDaily:
    daily: Daily
    winners: list[Result]
    """Several, if they tied."""

    @property
    def is_closed(self) -> bool:
        return self.daily.deal.is_public


def month_of(variant: Variant, month: Period, audience: Audience) -> list[ArchivedDaily]:
    """Newest first."""
    ranked = audience.narrow(Result.objects.filter(is_ranked=True))
    leader = ranked.filter(daily=OuterRef("pk")).order_by(*Order.TIME.fields)[:1]
    found = list(
        schedule.published()
        .filter(variant=variant.key, date__range=(month.first, month.last))
        .annotate(
            time_ms=Subquery(leader.values("time_ms")),
            move_count=Subquery(leader.values("move_count")),
        )
        .order_by("-date")
    )
    winning = [
        Q(is_ranked=True, daily=daily, time_ms=daily.time_ms, move_count=daily.move_count)
        for daily in found
        if daily.time_ms is not None
    ]
    winners = list(ranked.filter(reduce(or_, winning)).select_related("player")) if winning else []
    return [
        ArchivedDaily(daily, [winner for winner in winners if winner.daily_id == daily.pk])
        for daily in found
    ]
