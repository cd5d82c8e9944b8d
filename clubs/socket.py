"""Tells a club's open pages when to look again. It carries nothing of the club itself."""

import asyncio
from collections.abc import Collection

from django.utils.translation import gettext_lazy as _

from clubs.access import NoClubError, is_member
from clubs.events import CHANGES
from clubs.models import Member
from players.models import Player
from pyramid_web import background, bus
from pyramid_web.background import in_database
from pyramid_web.refusals import ForbiddenError
from pyramid_web.sockets import JsonSocket

_REST_S = 0.5

_watching: dict[str, set["ClubSocket"]] = {}
_changed: set[str] = set()
_has_news = asyncio.Event()


class ClubSocket(JsonSocket):
    kind = "club"

    async def admit(self) -> None:
        self.club_id: str = self.route["club_id"]
        player = Player(pk=self.player_id) if self.player_id else None
        if not await in_database(is_member, player, self.club_id):
            raise NoClubError

    async def opened(self) -> None:
        _watching.setdefault(self.club_id, set()).add(self)
        await self.tell(changed=False)

    def closed(self) -> None:
        _watching[self.club_id].discard(self)
        if not _watching[self.club_id]:
            del _watching[self.club_id]

    async def tell(self, *, changed: bool) -> None:
        watching = len(_watching.get(self.club_id, ()))
        await self.send_message({"type": "club", "changed": changed, "watching": watching})


def _hear(club_ids: list[str]) -> None:
    if watched := _watching.keys() & club_ids:
        _changed.update(watched)
        _has_news.set()


bus.subscribe(CHANGES, _hear)


@background.service
async def _tell_watchers() -> None:
    """It asks who is still a member each time, so one who was removed does not even hear this."""
    while True:
        await _has_news.wait()
        _has_news.clear()
        sockets = [socket for club_id in _changed for socket in _watching.get(club_id, ())]
        _changed.clear()
        members = await in_database(_members_among, sockets)
        for socket in sockets:
            if (socket.club_id, socket.player_id) in members:
                await socket.tell(changed=True)
            else:
                await socket.refuse(ForbiddenError("no_club", _("You are not in this club.")))
        await asyncio.sleep(_REST_S)


def _members_among(sockets: Collection[ClubSocket]) -> set[tuple[str, int]]:
    members = Member.objects.filter(
        club__in={socket.club_id for socket in sockets},
        player__in={socket.player_id for socket in sockets},
        player__is_active=True,
    )
    return set(members.values_list("club", "player"))
