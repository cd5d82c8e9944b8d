"""Follows, devices, and what Django and allauth keep about an account."""

from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db.models import Q, QuerySet

from players import holdings
from players.devices import codes, signed_in
from players.models import Device, Follow, FormerName, Player, SignInCode
from players.personal_data import set_email
from players.sessions import Notes


@holdings.register
class Follows(holdings.Holding):
    stage = holdings.Stage.PLAYERS
    models = (Follow,)

    def merge(self, guest: Player, account: Player) -> None:
        """Both ways. Those that the account has already go with the guest."""
        guest.follows.exclude(followed=account).exclude(
            followed__in=account.follows.values("followed")
        ).update(follower=account)
        guest.followers.exclude(follower=account).exclude(
            follower__in=account.followers.values("follower")
        ).update(followed=account)

    def erase(self, player: Player) -> None:
        Follow.objects.filter(Q(follower=player) | Q(followed=player)).delete()

    def export(self, player: Player) -> dict[str, Any]:
        follows = player.follows.select_related("followed").order_by("created_at")
        return {
            "following": [
                {"id": each.followed_id, "name": each.followed.name, "since": each.created_at}
                for each in follows
            ]
        }


@holdings.register
class FormerNames(holdings.Holding):
    stage = holdings.Stage.PLAYERS
    models = (FormerName,)

    def merge(self, guest: Player, account: Player) -> None:
        """None of a guest's names ever signed anyone in."""
        guest.former_names.update(player=account, name_key="")

    def erase(self, player: Player) -> None:
        player.former_names.all().delete()

    def export(self, player: Player) -> dict[str, Any]:
        return {"former_names": list(player.former_names.order_by("pk").values("name", "until"))}


@holdings.register
class Keys(holdings.Holding):
    """A merge moves none: what opened the guest must not open whoever the guest has joined."""

    stage = holdings.Stage.PLAYERS
    models = (Device, SignInCode)

    def erase(self, player: Player) -> None:
        Session.objects.filter(device__player=player).delete()
        player.sign_in_codes.all().delete()

    def export(self, player: Player) -> dict[str, Any]:
        """Nothing that would sign its reader in."""
        own_codes = codes.living().filter(player=player).order_by("pk")
        return {
            "devices": [
                {field: getattr(browser, field) for field in Notes._fields}
                for browser in signed_in.browsers_of(player)
            ],
            "codes": list(own_codes.values("kind", "created_at", "expires_at")),
        }


@holdings.register
class AccountRecords(holdings.Holding):
    """A guest has none of these, but may be the subject of an admin's log entry."""

    stage = holdings.Stage.PLAYERS
    models = (EmailAddress, LogEntry, Player.groups.through, Player.user_permissions.through)

    def merge(self, guest: Player, account: Player) -> None:
        _log_entries_about(guest).update(object_id=str(account.pk))

    def erase(self, player: Player) -> None:
        set_email(player, "")
        player.groups.clear()
        player.user_permissions.clear()
        _log_entries_about(player).update(object_repr=player.name)


def _log_entries_about(player: Player) -> QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model(Player)
    return LogEntry.objects.filter(content_type=kind, object_id=str(player.pk))
