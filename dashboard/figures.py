"""What the dashboard shows of the counted days."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from dashboard.counting import recent_days
from dashboard.models import Day
from pyramid_engine.solver.verdicts import Difficulty


class Share(NamedTuple):
    part: float
    whole: int

    def __str__(self) -> str:
        return f"{self.part / self.whole:.0%}" if self.whole else "\N{EN DASH}"


class LevelRates(NamedTuple):
    level: Difficulty
    tries: int
    cleared: Share
    no_undo: Share
    simulated: Share


def figures() -> dict[str, object]:
    days = recent_days()
    whole = days[1:]  # Those who come back today may yet do so.
    used = max((at for at, day in enumerate(days) if day.games or day.clubs), default=0)
    return {
        "today": days[0],
        "days": days[: used + 1],
        "day_count": len(days),
        "most_players": max(1, *(day.players for day in days)),
        "back_next_day": Share(
            sum(day.back_next_day for day in whole[:-1]), sum(day.new_players for day in whole[1:])
        ),
        "back_next_week": Share(
            sum(day.back_next_week for day in whole[:-7]), sum(day.new_players for day in whole[7:])
        ),
        "levels": [each for each in _levels(days) if each.tries],
    }


def _levels(days: list[Day]) -> Iterator[LevelRates]:
    for level in Difficulty:
        sums = Counter[str]()
        for day in days:
            sums.update(day.levels.get(level, {}))
        shares = (Share(sums[key], sums["tries"]) for key in ("clears", "no_undo", "simulated"))
        yield LevelRates(level, sums["tries"], *shares)
