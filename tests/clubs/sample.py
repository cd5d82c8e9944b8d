"""The club of the sample site, which the tours of every page visit."""

from datetime import timedelta

import time_machine
from django.utils import timezone

from clubs import organising, owning
from clubs.models import Role
from players.models import Player
from tests.clubs.clubbing import make_club
from tests.support.factories import make_daily, win_daily


def club_samples(owner, rival, guest):
    """It has a champion, an organiser, a member who never plays and one who is barred."""
    idle, pest = (Player.objects.create_user(name) for name in ("<q>Вера", "<q>Глеб"))
    with time_machine.travel(timezone.now() - timedelta(days=8)):
        club = make_club(owner, rival, guest, idle, pest, name="<q>Клуб")
        win_daily(rival, make_daily(index=2))
    owning.set_role(owner, club.pk, rival.pk, Role.ORGANISER)
    organising.remove(owner, club.pk, pest.pk, bar=True)
    return {"club_id": [club.pk], "club_period": ["week", "month"], "invite": [club.invite]}
