"""What becomes of a player's clubs when they sign in, are banned, download their data or leave."""

from typing import Any

from django.db.models import Q

from clubs import succession
from clubs.changes import note_changes
from clubs.fields import RANKED_TIME
from clubs.locks import lock_clubs
from clubs.membership import end_membership
from clubs.models import Bar, Change, Club, FormerMember, KeptAttempt, Member
from clubs.seasons import close_of, is_closed, open_date_at, settled_with
from dailies.attempts import DATE, all_attempts
from players import holdings
from players.models import Player


@holdings.register
class Memberships(holdings.Holding):
    """It comes before the other contests' holdings, as its app does in the settings."""

    stage = holdings.Stage.CONTESTS
    models = (Member, FormerMember, Bar, KeptAttempt)

    def merge(self, guest: Player, account: Player) -> None:
        """In a club of both, one member is left, with the earlier start and the higher role."""
        _lock_clubs_of(guest, account)  # The `refresh` that follows has their tables remade.
        for twin in guest.memberships.filter(club__members__player=account):
            own = account.memberships.get(club=twin.club_id)
            own.joined_at = min(own.joined_at, twin.joined_at)
            own.role = min(own, twin, key=lambda member: member.seniority).role
            twin.delete()
            own.save()
        guest.club_bars.filter(club__bars__player=account).delete()
        for rows in guest.memberships, guest.former_memberships, guest.club_bars:
            rows.update(player=account)
        for member in account.memberships.filter(club__bars__player=account):
            _settle_bar(member, account.club_bars.get(club=member.club_id))

    def rename(self, player: Player) -> None:
        note_changes([Change(club_id=club_id) for club_id in _club_ids(player)])

    def refresh(self, player: Player) -> None:
        """A ban takes them out of every field, in closed seasons too, until it is lifted."""
        for club in _lock_clubs_of(player):
            succession.ensure_owner(club)
        present = player.memberships.values_list("club", "joined_at")
        stays = present.union(player.former_memberships.values_list("club", "joined_at"))
        note_changes([Change(club_id=club_id, date=open_date_at(at)) for club_id, at in stays])

    def erase(self, player: Player) -> None:
        """They leave every club. Closed seasons keep them, nameless, so that no points change."""
        clubs = _lock_clubs_of(player)
        player.club_bars.all().delete()
        for member in player.memberships.all():
            end_membership(member)
        stays = list(player.former_memberships.all())
        attempts = all_attempts().filter(player=player, first_attempt=True)
        KeptAttempt.objects.bulk_create(
            KeptAttempt(
                daily_id=daily_id,
                player=player,
                time_ms=time_ms,
                move_count=None if time_ms is None else move_count,
            )
            for daily_id, day, time_ms, move_count in attempts.values_list(
                "contest_id", DATE, RANKED_TIME, "move_count"
            )
            if is_closed(settled_with(day))
            and any(stay.joined_at < close_of(day) <= stay.left_at for stay in stays)
        )
        note_changes([Change(club=club) for club in clubs])

    def export(self, player: Player) -> dict[str, Any]:
        """Of a club that they are no longer in, not even the name: it may have changed since."""
        present = player.memberships.select_related("club").order_by("joined_at")
        return {
            "clubs": [
                {
                    "id": each.club_id,
                    "name": each.club.name,
                    "role": each.role,
                    "joined_at": each.joined_at,
                }
                for each in present
            ],
            "former_clubs": [
                {"id": each.club_id, "joined_at": each.joined_at, "left_at": each.left_at}
                for each in player.former_memberships.order_by("joined_at")
            ],
            "barred_from_clubs": [
                {"id": each.club_id, "since": each.created_at}
                for each in player.club_bars.order_by("created_at")
            ],
        }


def _club_ids(*players: Player) -> set[str]:
    theirs = Q(player__in=players)
    present, former, barred = (
        model.objects.filter(theirs).values_list("club", flat=True)
        for model in (Member, FormerMember, Bar)
    )
    return set(present.union(former, barred))


def _lock_clubs_of(*players: Player) -> list[Club]:
    return lock_clubs(_club_ids(*players))


def _settle_bar(member: Member, bar: Bar) -> None:
    """Joining under another name is no way round a bar. But a member's double may be removed."""
    if member.joined_at > bar.created_at and not member.is_organiser:
        end_membership(member)
    else:
        bar.delete()
