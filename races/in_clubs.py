"""Races for a club alone: on its page, and closed to whoever leaves it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs import events
from clubs.models import Club, Member
from clubs.signals import club_deleted, member_left
from games import ending
from games.models import Game
from pyramid_web import background
from pyramid_web.words import variant_name
from races import lobby
from races.lookup import NoRaceError
from races.models import PEOPLE, Race, Racer
from races.signals import race_finished


@events.events_from
def _races_of(club: Club) -> Iterator[events.Event]:
    plain = club.races.filter(event_url="").select_related("host")
    races: QuerySet[Any] = plain.annotate(field=Count("racers"))
    over = races.exclude(finished_at=None).order_by("-finished_at")[: events.PAST_EVENTS]
    for race in [*races.filter(finished_at=None), *over]:
        title = _("%(variant)s race") % {"variant": variant_name(race.rules)}
        if race.number > 1:
            title += " \N{MIDDLE DOT} " + _("Race %(number)s") % {"number": race.number}
        if race.starts_at:
            state = events.State.OVER if race.finished_at else events.State.LIVE
            text = ngettext("%(racers)s racer", "%(racers)s racers", race.field)
            detail = text % {"racers": race.field}
        else:
            state = events.State.COMING
            detail = _("Hosted by %(name)s") % {"name": race.host.shown_name} if race.host else ""
        yield events.Event(title, race.get_absolute_url(), state, race.starts_at, detail, "bolt")


@events.new_events_from
def _new_race(member: Member) -> Iterator[events.NewEvent]:
    yield events.NewEvent(_("New race"), reverse("new-club-race", args=[member.club_id]), "bolt")


@receiver(race_finished)
def _show_as_over(race: Race, **_: Any) -> None:
    if race.club_id:
        events.club_changed(race.club_id)


@receiver([member_left, club_deleted])
def _shut_out(club_id: str, **_: Any) -> None:
    """They may have kept a big screen's link, so those are all renewed."""
    keyed = Race.objects.filter(club=club_id, event_url="").exclude(screen_key="")
    held = keyed.order_by("pk").select_for_update(no_key=True).values_list("pk", flat=True)
    Race.objects.filter(pk__in=list(held)).update(screen_key="")
    events.club_changed(club_id)
    # Games are locked before clubs, so they cannot be ended while the club is held.
    transaction.on_commit(dismiss_outsiders, robust=True)


@background.chore(every_s=5)
def dismiss_outsiders() -> None:
    """Nobody waits for one who has left the club, even at the instant of taking a seat."""
    in_clubs = Race.objects.filter(finished_at=None, club__isnull=False)
    is_member = Member.objects.filter(club=OuterRef("race__club"), player=OuterRef("player"))
    outsiders = Racer.objects.filter(PEOPLE, ~Exists(is_member), race__in=in_clubs)
    playing = outsiders.filter(game__status=Game.Status.ACTIVE)
    for game_id in list(playing.values_list("game", flat=True)):
        ending.resign(game_id)

    host_is_member = Exists(Member.objects.filter(club=OuterRef("club"), player=OuterRef("host")))
    lobbies = in_clubs.filter(Q(pk__in=outsiders.values("race")) | ~host_is_member, starts_at=None)
    for race in list(lobbies):
        with suppress(NoRaceError), lobby.holding(race):
            if race.starts_at is None:
                is_hosted = in_clubs.filter(host_is_member, pk=race.pk).exists()
                lobby.vacate(race, *outsiders.filter(race=race), with_host=not is_hosted)
