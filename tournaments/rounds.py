"""Beginning and ending rounds, and the finish. Each action is harmless when repeated."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from players.models import Player
from pyramid_engine.solver.pool import Priority
from pyramid_web.refusals import ConflictError
from races.models import Race
from races.rounds import begin_round, cut_short
from races.signals import race_amended, race_finished
from races.starting import COUNTDOWN
from tournaments import deals, tally
from tournaments.access import is_unattended, require_organiser
from tournaments.entering import field_of
from tournaments.lookup import holding
from tournaments.models import MIN_ENTRANTS, Phase, Round, Tournament
from tournaments.news import tournament_changed


def next_round(tournament: Tournament, player: Player | None, number: int | None = None) -> None:
    """Begin the countdown. Given the round's `number`, a late repeat cannot begin another."""
    if number is not None and number <= tournament.round:
        return
    if not (player and is_unattended(tournament) and field_of(tournament).filter(player=player)):
        require_organiser(player, tournament)
    if number is None and tournament.phase is Phase.COUNTDOWN:
        return
    _require_between_rounds(tournament)
    if number and number > tournament.round + 1:
        raise ConflictError("wrong_round", _("That is not the next round."))
    _require_field(tournament)
    begin(tournament)


def begin(tournament: Tournament, due_at: datetime | None = None) -> None:
    """The round after the one that `tournament` has, unless someone else begins it first.

    The clock says when it is `due_at`, and begins nothing if that has been changed meanwhile.
    """
    latest = tournament.race_id
    deals.prepare(tournament, Priority.DEAL)
    with _holding_with_field(tournament) as field:
        if tournament.race_id != latest or (due_at and due_at != tournament.next_round_at):
            return
        _require_between_rounds(tournament)
        _require_field(tournament)
        if tournament.next_deal_id is None or len(field) < _fewest(tournament):
            raise ConflictError("changed", _("The tournament has just been changed. Try again."))
        now = timezone.now()
        race = Race(
            variant=tournament.variant,
            deal_id=tournament.next_deal_id,
            limit_s=tournament.limit_s,
            number=tournament.round + 1,
            starts_at=max(due_at or now, now + COUNTDOWN),
            event_url=tournament.get_absolute_url(),
            club_id=tournament.club_id,
            screen_key=tournament.screen_key,
        )
        begin_round(race, field)
        Round.objects.create(tournament=tournament, race=race)
        tournament.race, tournament.changed_at = race, now
        tournament.next_deal = tournament.next_round_at = None
        tournament.save()


def end_round(tournament: Tournament, player: Player | None, number: int | None = None) -> None:
    """After a notice to those still playing. Given its `number`, no other round is ended."""
    require_organiser(player, tournament)
    if tournament.race is None:
        raise ConflictError("not_started", _("No round has begun."))
    if number in (None, tournament.round):
        cut_short(tournament.race)
        tournament_changed(tournament)


def finish_early(tournament: Tournament, player: Player | None) -> None:
    """In a break: the standings become final."""
    with holding(tournament):
        require_organiser(player, tournament)
        if tournament.phase is Phase.LOBBY:
            raise ConflictError("not_started", _("No round has begun."))
        if tournament.finished_at is None:
            _require_between_rounds(tournament)
            finish(tournament)


def finish(tournament: Tournament) -> None:
    """For one whose row is held, and whose latest round is over."""
    deals.put_back(tournament)
    tournament.finished_at, tournament.next_round_at = timezone.now(), None
    tournament.save()
    tally.store(tournament, rounds_kept=tournament.round - 1)


def has_field(tournament: Tournament) -> bool:
    return field_of(tournament).count() >= _fewest(tournament)


@receiver(race_finished)
def _close_round(race: Race, **_: Any) -> None:
    """In the race's own transaction, so that no crash can leave a round over but unscored."""
    if race.is_round:
        tournament = Tournament.objects.get(played__race=race)
        with holding(tournament):
            if not tournament.has_round_to_come:
                finish(tournament)
                return
            now = tournament.changed_at = timezone.now()
            if tournament.break_s:
                tournament.next_round_at = now + timedelta(seconds=tournament.break_s)
            tournament.save()
            tally.store(tournament, rounds_kept=race.number - 1)


@receiver(race_amended)
def _score_again(race: Race, **_: Any) -> None:
    if race.is_round:
        tournament = Tournament.objects.get(played__race=race)
        with holding(tournament):
            tally.store(tournament)


@contextmanager
def _holding_with_field(tournament: Tournament) -> Iterator[list[int]]:
    """Its players are held first, so that none is merged or deleted while they are being seated."""
    players = Player.objects.filter(pk__in=field_of(tournament).values("player")).order_by("pk")
    ids = players.values_list("pk", flat=True)
    with transaction.atomic():
        list(ids.select_for_update(no_key=True))
        with holding(tournament):
            # One who joined since then is never waited for, as that would be out of order.
            yield list(ids.select_for_update(no_key=True, skip_locked=True))


def _fewest(tournament: Tournament) -> int:
    """Once it has begun, it goes on for as long as anyone is left."""
    return 1 if tournament.race_id else MIN_ENTRANTS


def _require_between_rounds(tournament: Tournament) -> None:
    if tournament.finished_at:
        raise ConflictError("finished", _("This tournament is over."))
    if not tournament.is_between_rounds:
        raise ConflictError("round_in_play", _("A round is still being played."))


def _require_field(tournament: Tournament) -> None:
    if has_field(tournament):
        return
    if tournament.race_id:
        raise ConflictError("too_few", _("Everyone has withdrawn, so there is nobody to play."))
    raise ConflictError("too_few", _("A tournament needs two entrants. Invite someone first."))
