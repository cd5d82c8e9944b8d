"""The bots' games: through the same checks, log and signals as anyone's, but at set times."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from dailies import schedule
from dailies.attempts import attempts_at
from dailies.models import MODE, Daily
from games import ending
from games.attempts import start_attempt
from games.boards.periods import today
from games.live import play_moves
from games.models import Game
from leaderboards.storage import points
from players.models import Player
from pyramid_engine.solver.pool import Priority
from pyramid_engine.variants import CLASSIC, DOUBLE
from pyramid_site.demo.bots import Bot, Plan
from races import lobby, rooms, starting
from races.models import MIN_RACERS, Race

_MOST_RACERS = 6
_RETRY_CHANCE = 0.3


def play_dailies(bots: list[Bot], days: int, dice: Random) -> Iterator[str]:
    """Gives a line of progress for each daily."""
    for ago in range(days, -1, -1):
        day = today() - timedelta(days=ago)
        for variant in schedule.daily_variants():
            if ago and Daily.objects.filter(variant=variant.key, date=day).exists():
                continue
            daily = schedule.ensure_daily(variant, day, Priority.DEAL)
            played = sum(_visit(bot, daily, dice) for bot in bots if dice.random() < bot.keenness)
            if points.unscored().filter(daily=daily).exists():
                points.score(daily.pk)
            yield f"{daily}: {played} games"


def play_races(bots: list[Bot], races: int, dice: Random) -> Iterator[str]:
    for number in range(1, races + 1):
        # Drawn from a few regulars, so that they race often enough for their ratings to settle.
        regulars = bots[: 2 * _MOST_RACERS]
        field = dice.sample(regulars, dice.randint(MIN_RACERS, min(_MOST_RACERS, len(regulars))))
        race = rooms.open_room(field[0].player, CLASSIC if number % 4 else DOUBLE, public=True)
        _run(race, {bot.player: bot.plan(race.deal, dice) for bot in field})
        yield f"Race {race.code}: {len(field)} racers"


def _visit(bot: Bot, daily: Daily, dice: Random) -> int:
    """A first attempt and perhaps a retry, at some time of its day that has passed."""
    if attempts_at(daily).filter(player=bot.player).exists():
        return 0
    plans = [bot.plan(daily.deal, dice) for _ in range(1 + (dice.random() < _RETRY_CHANCE))]
    lengths = [_length(plan) for plan in plans]
    opens_at = daily.ends_at - timedelta(days=1)
    spare = min(daily.ends_at, timezone.now()) - opens_at - sum(lengths, timedelta())
    if spare < timedelta():
        return 0
    begins = opens_at + spare * dice.random()
    for plan, length in zip(plans, lengths, strict=True):
        attempt(bot.player, daily, plan, begins)
        begins += length
    return len(plans)


@transaction.atomic
def attempt(player: Player, daily: Daily, plan: Plan, begins: datetime) -> None:
    # One transaction, or a running server would expire the game before it is played.
    Player.objects.filter(pk=player.pk, date_joined__gt=begins).update(date_joined=begins)
    game = start_attempt(player, MODE, daily.pk, daily.deal, created_at=begins, started_at=begins)
    _play(game, plan)
    Game.objects.filter(pk=game.pk).update(deadline=daily.closes_at)


@transaction.atomic
def _run(race: Race, plans: dict[Player, Plan]) -> None:
    for player in plans:
        lobby.join(race, player)
    longest = max(map(_length, plans.values()))
    lobby.set_limit(race, race.host, max(race.limit_s, 60 + longest.seconds))
    lobby.start(race, race.host)
    play_out(race, plans)


def play_out(race: Race, plans: dict[Player, Plan]) -> None:
    """Move a race that is counting down into the past, and play it. Hold a transaction."""
    earlier = max(map(_length, plans.values())) + starting.COUNTDOWN
    Race.objects.filter(pk=race.pk).update(starts_at=F("starts_at") - earlier)
    games = Game.objects.filter(racer__race=race)
    games.update(started_at=F("started_at") - earlier, deadline=F("deadline") - earlier)
    for game in games:
        _play(game, plans[game.player])


def _play(game: Game, plan: Plan) -> None:
    if not play_moves(game, plan.moves, plan.times_ms).is_over:
        ending.resign(game.pk)
        Game.objects.filter(pk=game.pk).update(finished_at=F("started_at") + _length(plan))


def _length(plan: Plan) -> timedelta:
    return timedelta(milliseconds=plan.times_ms[-1])
