"""Something of each kind for the moderators' queue."""

from datetime import timedelta
from random import Random

from dailies import schedule
from dailies.attempts import attempts_at
from dailies.models import Daily
from games.boards.periods import today
from moderation import reports
from moderation.models import Report
from moderation.suspects.weighing import weigh
from players.models import Player
from pyramid_site.demo.bots import CHEATS, Bot, Plan
from pyramid_site.demo.filling import attempt

_SCOUT_MS, _HASTY_MS = 1500, 40
_DAYS = 7


def fill_queue(bots: list[Bot], dice: Random) -> str:
    """Two more bots cheat at the latest dailies that the others played. A second run adds none."""
    played = schedule.published().filter(
        variant__in=[each.key for each in schedule.daily_variants()[:1]],
        date__lt=today(),
        deal__games__player__is_bot=True,
    )
    dailies = list(played.distinct().order_by("-date")[:_DAYS])[::-1]
    if dailies and not any(Player.objects.named_like(name).exists() for name in CHEATS):
        scout, hasty = (Player.objects.create_user(name, is_bot=True) for name in CHEATS)
        for daily in dailies:
            _follow_line(scout, daily, _SCOUT_MS, dice)
            weigh(attempts_at(daily).get(player=scout))
        _follow_line(hasty, dailies[-1], _HASTY_MS, dice)
        reports.send(bots[0].player, scout, Report.Reason.CHEATING, "Level with par every day.")
    return "The moderators' queue: see /admin/."


def _follow_line(player: Player, daily: Daily, pace_ms: int, dice: Random) -> None:
    line = daily.deal.line.split()
    plan = Plan(line, [pace_ms * number for number in range(1, len(line) + 1)])
    attempt(player, daily, plan, daily.ends_at - timedelta(hours=dice.uniform(1, 23)))
