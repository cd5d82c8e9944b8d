"""Making a tournament, changing it until it begins, and calling it off."""

from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.access import get_organiser
from clubs.models import Club
from clubs.names import clean_title
from players.lookup import lock_player
from players.models import Player
from pyramid_engine.variants import VARIANTS
from pyramid_web.refusals import ConflictError, RefusalError
from races.codes import new_code, new_screen_key
from races.rooms import LIMIT_S_A_PACK
from tournaments import deals, limits
from tournaments.access import require_organiser
from tournaments.lookup import OTHER_TOURNAMENTS, holding
from tournaments.models import Tournament
from tournaments.news import tournament_changed


@dataclass(frozen=True)
class Plan:
    """What an organiser chooses."""

    name: str
    variant: str
    rounds: int
    difficulty: str | None = None
    limit_s: int | None = None
    starts_at: datetime | None = None
    break_s: int | None = None

    @classmethod
    def of(cls, tournament: Tournament) -> "Plan":
        return cls(**{field.name: getattr(tournament, field.name) for field in fields(cls)})

    def checked(self, before: Tournament | None = None) -> "Plan":
        """With its defaults filled in; or a refusal. A start or a name that it had may stay."""
        if self.starts_at and self.starts_at != (before and before.starts_at):
            _check_start(self.starts_at)
        return replace(
            self,
            name=clean_title(self.name, before.name if before else ""),
            difficulty=self.difficulty or "",
            limit_s=self.limit_s or LIMIT_S_A_PACK * VARIANTS[self.variant].packs,
            break_s=self.break_s or (limits.USUAL_BREAK_S if self.starts_at else None),
        )


def open_tournament(
    organiser: Player, plan: Plan, club_id: str | None = None, previous: Tournament | None = None
) -> Tournament:
    plan = plan.checked(previous)
    with transaction.atomic():
        lock_player(organiser)
        if club_id is not None:
            _lock_club(organiser, club_id)
        _require_room(organiser, club_id)
        limits.NEW_TOURNAMENTS.spend(organiser.pk)
        tournament = Tournament.objects.create(
            code=unused_code(),
            organiser=organiser,
            club_id=club_id,
            screen_key=new_screen_key() if club_id else "",
            previous=previous,
            next_round_at=plan.starts_at,
            **asdict(plan),
        )
        tournament_changed(tournament)
    return tournament


def change(tournament: Tournament, player: Player | None, changes: dict[str, Any]) -> None:
    with holding(tournament):
        require_organiser(player, tournament)
        _require_lobby(tournament)
        plan = replace(Plan.of(tournament), **changes).checked(tournament)
        if (plan.variant, plan.difficulty) != (tournament.variant, tournament.difficulty):
            deals.put_back(tournament)
        for name, value in asdict(plan).items():
            setattr(tournament, name, value)
        tournament.next_round_at, tournament.changed_at = plan.starts_at, timezone.now()
        tournament.save()


def cancel(tournament: Tournament, player: Player | None) -> None:
    with holding(tournament):
        require_organiser(player, tournament)
        _require_lobby(tournament)
        discard(tournament)


def discard(tournament: Tournament) -> None:
    """Delete a lobby whose row is held."""
    deals.put_back(tournament)
    Tournament.objects.filter(pk=tournament.pk).delete()


def run_again(tournament: Tournament, player: Player | None) -> Tournament:
    """The one next tournament like it. It has no start time until its organiser gives it one."""
    organiser = require_organiser(player, tournament)
    if tournament.finished_at is None:
        raise ConflictError("not_finished", _("This tournament has not finished yet."))
    with transaction.atomic():
        lock_player(organiser)
        if tournament.club_id:
            _lock_club(organiser, tournament.club_id)
        with holding(tournament):
            plan = replace(Plan.of(tournament), starts_at=None)
            return Tournament.objects.filter(previous=tournament).first() or open_tournament(
                organiser, plan, tournament.club_id, previous=tournament
            )


def unused_code() -> str:
    while Tournament.objects.filter(code=(code := new_code())).exists():
        pass
    return code


def _check_start(starts_at: datetime) -> None:
    if starts_at <= timezone.now():
        raise RefusalError("bad_start", _("That start time has passed. Choose a later one."))
    if starts_at > timezone.now() + limits.FURTHEST_AHEAD:
        days = limits.FURTHEST_AHEAD.days
        message = ngettext(
            "A tournament can be planned up to %(count)d day ahead.",
            "A tournament can be planned up to %(count)d days ahead.",
            days,
        )
        raise RefusalError("bad_start", message % {"count": days})


def _lock_club(organiser: Player, club_id: str) -> None:
    """Asked again with the row held, as they may just have been removed."""
    get_organiser(organiser, club_id)
    Club.objects.select_for_update(no_key=True).get(pk=club_id)
    get_organiser(organiser, club_id)


def _require_room(organiser: Player, club_id: str | None) -> None:
    unfinished, most = Tournament.objects.filter(finished_at=None), limits.MAX_OPEN
    if unfinished.filter(organiser=organiser).count() >= most:
        message = ngettext(
            "You can have %(count)d unfinished tournament. Finish it or call it off first.",
            "You can have %(count)d unfinished tournaments. Finish one or call one off first.",
            most,
        )
    elif club_id and unfinished.filter(club=club_id).count() >= most:
        message = ngettext(
            "A club can have %(count)d unfinished tournament. Finish it or call it off first.",
            "A club can have %(count)d unfinished tournaments. Finish one or call one off first.",
            most,
        )
    else:
        return
    raise ConflictError("too_many_tournaments", message % {"count": most}, [OTHER_TOURNAMENTS])


def _require_lobby(tournament: Tournament) -> None:
    if tournament.race_id:
        raise ConflictError("started", _("This tournament has already begun."))
