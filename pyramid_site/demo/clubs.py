"""A club of bots, as old as their games, which anyone looking at the demo can join."""

from django.db import transaction
from django.db.models import Min
from django.urls import reverse

from clubs import membership
from clubs.changes import note_change
from clubs.models import Club, Role
from clubs.owning import Choices
from clubs.seasons import open_date_at
from dailies.attempts import all_attempts
from pyramid_site.demo.bots import Bot

_NAME = "The Bots' Club"
_MOST_MEMBERS = 12


@transaction.atomic
def make_club(bots: list[Bot]) -> str:
    """Gives a line with its invitation. A second run finds the club of the first."""
    players = [bot.player for bot in bots[:_MOST_MEMBERS]]
    club = Club.objects.filter(members__role=Role.OWNER, members__player__is_bot=True).first()
    club = club or membership.found(players[0], Choices.checked(_NAME))
    for player in players:
        membership.join(player, club.invite)
    if began := all_attempts().filter(player__in=players).aggregate(at=Min("created_at"))["at"]:
        Club.objects.filter(pk=club.pk, created_at__gt=began).update(created_at=began)
        club.members.filter(player__in=players, joined_at__gt=began).update(joined_at=began)
        note_change(club.pk, since=open_date_at(began))
    return f"{club.name}: join it at {reverse('club-invitation', args=[club.invite])}"
