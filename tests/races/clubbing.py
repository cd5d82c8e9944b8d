"""Becoming an outsider to a club, and all that one can ask about its race."""

import re

from clubs import membership, organising
from clubs.models import Role

UNKNOWN = "CCCCCC"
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


def remove(club, player):
    """By its owner, who can only leave."""
    owner = club.members.get(role=Role.OWNER).player
    if player == owner:
        membership.leave(player, club.pk)
    else:
        organising.remove(owner, club.pk, player.pk, bar=False)


def all_told(caller, code):
    answers = [caller.client.get(page.format(code)) for page in PAGES]
    answers += [caller.post(f"races/{code}/{action}") for action in ACTIONS]
    return [
        (each.status_code, OF_THE_MOMENT.sub("", each.text).replace(code, "CODE"))
        for each in answers
    ]
