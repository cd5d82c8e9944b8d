"""Short ways to make clubs, to play in them and to read their tables."""

from datetime import UTC, datetime, timedelta

from django.test import Client

from clubs import audit, membership
from clubs.owning import Choices
from clubs.schemas import TableBody
from dailies.attempts import start_daily
from games import ending
from games.models import Game

MONDAY = datetime(2026, 3, 2, 12, tzinfo=UTC)
"""Noon on the first day of week 10."""
DAY = timedelta(days=1)
NAME = "Dune Walkers"


def make_club(owner, *others, name=NAME, **choices):
    club = membership.found(owner, Choices.checked(name, **choices))
    for player in others:
        membership.join(player, club.invite)
    return club


def client_of(player):
    client = Client()
    if player:
        client.force_login(player)
    return client


def post(player, route, /, **body):
    client = player if isinstance(player, Client) else client_of(player)
    return client.post(f"/api/v1/{route}", body, "application/json")


def do(player, club, action, /, **body):
    """`ok`, or the code of the refusal."""
    return post(player, f"clubs/{club.pk}/{action}", **body).json().get("code", "ok")


def table(player, club, period="today"):
    response = client_of(player).get(f"/api/v1/clubs/{club.pk}/table/{period}")
    assert response.status_code == 200, response.content
    TableBody.model_validate_json(response.content)  # The route writes it without the schema.
    return response.json()


def rows(player, club, period="today"):
    return [
        (row["rank"], row["name"], row["points"]) for row in table(player, club, period)["rows"]
    ]


def roles(club):
    return dict(club.members.values_list("player__name", "role"))


def clear(player, daily, seconds, moves=60, **facts):
    """A win with no log, which is far quicker to make than one that is played."""
    game = start_daily(player, daily)
    won = {"status": "won", "time_ms": seconds * 1000, "move_count": moves}
    Game.objects.filter(pk=game.pk).update(**won, **facts)
    return ending.announce(game.pk)


def give_up(player, daily):
    return ending.resign(start_daily(player, daily).pk)


def assert_no_faults():
    assert list(audit.faults()) == []
