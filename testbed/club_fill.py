"""Makes a club whose members have all played every daily of this month. The games have no logs."""

from datetime import timedelta
from random import Random

from clubs.models import Club, Member, Role
from dailies import schedule
from dailies.models import MODE, Daily, midnight_after
from games.boards.periods import today
from games.deals import dealing
from games.models import Game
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


def _daily(ago: int) -> Daily:
    day = today() - timedelta(days=ago)
    if daily := Daily.objects.filter(variant=CLASSIC.key, date=day).first():
        return daily
    seed = f"club-{day}"
    return schedule.store_daily(
        dealing.unsaved_deal(Layout.from_seed(CLASSIC, seed), MODE, seed), day
    )
