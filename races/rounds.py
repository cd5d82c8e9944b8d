"""Races that an event runs. It says who races, when they start, and whether to stop early."""

import asyncio
import math
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Game
from games.socket import GameSocket
from pyramid_web import background
from pyramid_web.background import in_database
from pyramid_web.sockets import open_sockets
from races import lobby, starting
from races.codes import new_code
from races.models import MODE, Race, Racer

NOTICE = timedelta(seconds=15)

_LOOK_FOR_CUTS_S = 3.0


def begin_round(race: Race, player_ids: Iterable[int]) -> None:
    """Save a race that has its `event_url` and `starts_at`, with these players in it."""
    while Race.objects.filter(code=race.code).exists():
        race.code = new_code()
    race.series = race.code
    race.save()
    seats = (Racer(race=race, player_id=player_id, ready=True) for player_id in player_ids)
    starting.deal_to(race, Racer.objects.bulk_create(seats))


@transaction.atomic
def cut_short(race: Race) -> None:
    """Leave those still playing only the notice. Asking again gives them no longer."""
    in_play = Game.objects.filter(deal=race.deal_id, status=Game.Status.ACTIVE)
    # Games before the race, and in id order, as the move log locks them.
    held = list(in_play.order_by("pk").select_for_update(no_key=True).values_list("pk", flat=True))
    with lobby.holding(race):
        assert race.starts_at is not None, "A round has no lobby."
        played = max(timezone.now() - race.starts_at, timedelta())
        limit_s = math.ceil((played + NOTICE).total_seconds())
        if race.finished_at is None and limit_s < race.limit_s:
            race.limit_s, race.cut_short = limit_s, True
            race.save(update_fields=["limit_s", "cut_short"])
            Game.objects.filter(pk__in=held).update(deadline=race.ends_at)


@background.service
async def _bring_deadlines_forward() -> None:
    """A game's socket judges moves by the deadline that it loaded, well within the notice."""
    while True:
        await asyncio.sleep(_LOOK_FOR_CUTS_S)
        await _pass_on_cuts()


async def _pass_on_cuts() -> None:
    tables = [
        each.live
        for each in open_sockets()
        if isinstance(each, GameSocket) and each.live and each.live.game.mode == MODE
    ]
    deadlines = await in_database(_deadlines_cut_short) if tables else {}
    for live in tables:
        if deadline := deadlines.get(live.game.deal_id):
            live.deadline = deadline.timestamp()


def _deadlines_cut_short() -> dict[int, datetime | None]:
    """By deal."""
    races = Race.objects.filter(finished_at=None, cut_short=True)
    return {race.deal_id: race.ends_at for race in races}
