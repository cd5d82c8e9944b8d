"""Tells every process's hub which rooms to read again."""

from django.db import transaction

from pyramid_web import bus

ROOMS_CHANGED = "rooms-changed"
"""A bus topic. Its payload is a list of codes."""


def rooms_changed(*codes: str) -> None:
    """Once the current transaction, if any, has committed."""
    if codes:
        transaction.on_commit(lambda: bus.publish(ROOMS_CHANGED, list(codes)))
