"""What the apps above, which hold races and tournaments, show on a club's page."""

from collections.abc import Callable, Iterable
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from django.db import transaction
from django_stubs_ext import StrOrPromise

from clubs.models import Club, Member
from pyramid_web import bus

CHANGES = "clubs.changed"
"""The bus topic. Its payload is a list of clubs' ids."""

PAST_EVENTS = 5
"""As many as the page shows, so a source need give no more."""


class State(StrEnum):
    COMING = "coming"
    LIVE = "live"
    OVER = "over"


class Event(NamedTuple):
    title: str
    url: str
    state: State
    at: datetime | None = None
    """When it begins or began. None for one that begins when its organiser says so."""
    detail: str = ""
    """A few words, such as its size or its winner."""
    icon: str = "flag"


class NewEvent(NamedTuple):
    """A link to where one is made."""

    label: StrOrPromise
    url: str
    icon: str = "flag"


EventSource = Callable[[Club], Iterable[Event]]
NewEventSource = Callable[[Member], Iterable[NewEvent]]

_event_sources: list[EventSource] = []
_new_event_sources: list[NewEventSource] = []


def events_from(source: EventSource) -> EventSource:
    """Register what gives a club's events, in a number of queries that does not grow."""
    _event_sources.append(source)
    return source


def new_events_from(source: NewEventSource) -> NewEventSource:
    """Register what gives the kinds of event that a member may make."""
    _new_event_sources.append(source)
    return source


def events_of(club: Club) -> tuple[list[Event], list[Event]]:
    """Those under way or to come, soonest first; and the latest that are over."""
    events = [event for source in _event_sources for event in source(club)]
    events.sort(key=lambda event: (event.state != State.LIVE, event.at or club.created_at))
    past = [event for event in reversed(events) if event.state == State.OVER]
    return [event for event in events if event.state != State.OVER], past[:PAST_EVENTS]


def new_events_for(member: Member) -> list[NewEvent]:
    return [link for source in _new_event_sources for link in source(member)]


def club_changed(*club_ids: str) -> None:
    """Have these clubs' open pages look again, once the transaction commits."""
    transaction.on_commit(lambda: bus.publish(CHANGES, list(club_ids)))
