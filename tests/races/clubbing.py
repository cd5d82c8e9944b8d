"""Clubs for races to be run in, and all that an outsider can ask about a race."""

import re

from django.db import transaction

from clubs.models import Club, Member, Role
from clubs.signals import member_left

UNKNOWN = "CCCCCC"
NAME = "Sphinx Society"
PAGES = [
    "/race/{}/",
    "/race/{}/screen/",
    "/race/{}/screen/?key=wrong",
    "/race/{}/standings.csv",
    "/races/?code={}",
    "/api/v1/races/{}",
]
ACTIONS = ["join", "leave", "ready", "start", "sit-out", "match", "rematch"]
OF_THE_MOMENT = re.compile(r'(data-server-time=|csrf-token" content=|token" value=)"\w+"')


def make_club(owner, *members):
    club = Club.objects.create(name=NAME, variant="classic")
    club.members.create(player=owner, role=Role.OWNER)
    for player in members:
        club.members.create(player=player)
    return club


def remove(club, player):
    with transaction.atomic():
        Member.objects.filter(club=club, player=player).delete()
        member_left.send(Club, club_id=club.pk, player_id=player.pk)


def all_told(caller, code):
    answers = [caller.client.get(page.format(code)) for page in PAGES]
    answers += [caller.post(f"races/{code}/{action}") for action in ACTIONS]
    return [
        (each.status_code, OF_THE_MOMENT.sub("", each.text).replace(code, "CODE"))
        for each in answers
    ]
