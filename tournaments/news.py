"""Tells every process which tournaments to read again."""

from django.db import transaction

from clubs.events import club_changed
from pyramid_web import bus
from tournaments.models import Tournament

TOURNAMENT_CHANGED = "tournament-changed"
"""A bus topic. Its payload is a code."""


def tournament_changed(tournament: Tournament) -> None:
    """Once the current transaction, if any, has committed."""
    code = tournament.code
    transaction.on_commit(lambda: bus.publish(TOURNAMENT_CHANGED, code))
    if tournament.club_id:
        club_changed(tournament.club_id)
