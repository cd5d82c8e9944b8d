"""A club's tournaments: on its page, and when a member or the club itself goes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from django.db.models import Count, Q
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs import events
from clubs.models import Club, Member
from clubs.signals import club_deleted, member_left
from races.codes import new_screen_key
from races.models import Race
from tournaments import clockwork, entering
from tournaments.lookup import NoTournamentError, holding
from tournaments.models import Entrant, Tournament
from tournaments.words import winners_in_words


@events.events_from
def _tournaments_of(club: Club) -> Iterator[events.Event]:
    size = Count("entrants", filter=Q(entrants__withdrawn=False))
    for each in club.tournaments.filter(finished_at=None).annotate(size=size):
        state = events.State.LIVE if each.race_id else events.State.COMING
        detail = ngettext("%(count)d entrant", "%(count)d entrants", each.size) % {
            "count": each.size
        }
        yield events.Event(
            each.title, each.get_absolute_url(), state, each.starts_at, detail, "trophy"
        )
    finished = club.tournaments.filter(finished_at__isnull=False).order_by("-finished_at")
    latest = list(finished[: events.PAST_EVENTS])
    winners = _winners_of(latest)
    for past in latest:
        detail = winners_in_words(winners[past.pk])
        yield events.Event(
            past.title,
            past.get_absolute_url(),
            events.State.OVER,
            past.finished_at,
            detail,
            "trophy",
        )


@events.new_events_from
def _new_tournament(member: Member) -> Iterator[events.NewEvent]:
    if member.is_organiser:
        url = f"{reverse('tournaments')}?club={member.club_id}"
        yield events.NewEvent(_("Host a tournament"), url, "trophy")


@receiver(member_left)
def _shut_out(club_id: str, player_id: int, **_: Any) -> None:
    for tournament in _with_new_keys(club_id):
        with suppress(NoTournamentError), holding(tournament):
            entering.take_out(tournament, player_id)
    Tournament.objects.filter(club=club_id, organiser=player_id).update(organiser=None)


@receiver(club_deleted)
def _close_all(club_id: str, **_: Any) -> None:
    """One in mid-round is left without a field, and the clock finishes it later."""
    for tournament in _with_new_keys(club_id):
        with suppress(NoTournamentError), holding(tournament):
            tournament.entrants.update(withdrawn=True)
            if tournament.is_between_rounds:
                clockwork.give_up(tournament)


def _with_new_keys(club_id: str) -> list[Tournament]:
    """The unfinished ones. Whoever has gone may have kept a big screen's link, so all change."""
    tournaments = Tournament.objects.filter(club=club_id)
    rounds = Race.objects.filter(club=club_id).exclude(event_url="")
    rounds.exclude(screen_key="").update(screen_key="")  # Races first, as locks are taken.
    tournaments.exclude(finished_at=None).exclude(screen_key="").update(screen_key="")
    unfinished = list(tournaments.filter(finished_at=None).order_by("pk"))
    for tournament in unfinished:
        key = new_screen_key()
        tournaments.filter(pk=tournament.pk).update(screen_key=key)
        rounds.filter(round__tournament=tournament).update(screen_key=key)
    return unfinished


def _winners_of(tournaments: Iterable[Tournament]) -> dict[int, list[str]]:
    firsts = Entrant.objects.filter(tournament__in=tournaments, place=1).select_related("player")
    winners = defaultdict(list)
    for entrant in firsts.order_by("pk"):
        if entrant.has_trophy:
            winners[entrant.tournament_id].append(entrant.player.shown_name)
    return winners
