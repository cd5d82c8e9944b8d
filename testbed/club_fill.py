"""Makes a club whose members have all played every daily of this month. The games have no logs."""

from datetime import timedelta
from random import Random

from django.db import connection, transaction
from django.test import Client

from clubs.models import Club, Member, Role
from dailies import schedule
from dailies.attempts import attempts_at
from dailies.models import MODE, Daily, midnight_after
from games.boards.periods import today
from games.deals import dealing
from games.models import Game
from leaderboards.storage import results
from players.models import Player
from pyramid_engine.layout import Layout
from pyramid_engine.variants import CLASSIC


def fill_club(size: int, days_back: int = 0) -> tuple[Club, Player]:
    """Gives its owner too. With `days_back`, its life reaches that much further back."""
    first = today().replace(day=1) - timedelta(days=days_back)
    began = midnight_after(first) - timedelta(hours=12)
    club = Club.objects.create(name="A large club", variant=CLASSIC.key, created_at=began)
    names = [f"member {number} of {size}" for number in range(size)]
    players = Player.objects.bulk_create(Player(name=n, name_key=n, look_key=n) for n in names)
    Member.objects.bulk_create(Member(club=club, player=each, joined_at=began) for each in players)
    club.members.filter(player=players[0]).update(role=Role.OWNER)
    dice = Random(size)
    for ago in range((today() - first).days + 1):
        daily = _daily(ago)
        Game.objects.bulk_create(
            Game(
                player=player,
                deal_id=daily.deal_id,
                mode=MODE,
                contest_id=daily.pk,
                competes=True,
                first_attempt=True,
                status=Game.Status.WON,
                announced=True,
                time_ms=dice.randint(40_000, 400_000),
                move_count=dice.randint(55, 120),
            )
            for player in players
        )
    return club, players[0]


def prepare_benchmark(size: int, late: int) -> list[str]:
    """A session's key for the owner, and then for each of some members who have yet to play today.

    Last month is whole, and today's board has the same players as the club.
    """
    club, owner = fill_club(size, days_back=31)
    daily, players = _daily(0), [each.player for each in club.members.order_by("pk")]
    stragglers = players[size - late :]
    with transaction.atomic():
        attempts_at(daily).filter(player__in=stragglers).delete()
        results.refresh([player.pk for player in players], [daily.pk])
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")
    return [_session_key(player) for player in (owner, *stragglers)]


def _session_key(player: Player) -> str:
    client = Client()
    client.force_login(player)
    return str(client.session.session_key)


def _daily(ago: int) -> Daily:
    day = today() - timedelta(days=ago)
    if daily := Daily.objects.filter(variant=CLASSIC.key, date=day).first():
        return daily
    seed = f"club-{day}"
    return schedule.store_daily(
        dealing.unsaved_deal(Layout.from_seed(CLASSIC, seed), MODE, seed), day
    )
