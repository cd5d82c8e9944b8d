"""The race socket: standings out, for racers and spectators alike."""

import time
from urllib.parse import parse_qs

from pyramid_web import limits
from pyramid_web.background import in_database
from pyramid_web.refusals import TooManyError
from pyramid_web.sockets import JsonSocket, Message
from races.codes import read_code
from races.hub import hub
from races.lookup import NoRaceError, has_seat


class RaceSocket(JsonSocket):
    kind = "race"
    code = ""
    wants_changes = False
    key: str | None = None

    async def opened(self) -> None:
        options = parse_qs(self._scope["query_string"].decode("latin-1"), keep_blank_values=True)
        self.wants_changes = "changes" in options
        self.key = options["key"][0] if "key" in options else None
        self.code = read_code(self.route["code"]) or ""
        if not self.code:
            raise NoRaceError
        try:
            limits.UNKNOWN_ROOMS.require_left(self._scope["address"])
        except TooManyError:
            if not await in_database(has_seat, self.code, self.player_id):
                raise
        hub.add(self)

    async def received(self, kind: str, message: Message) -> None:
        if kind == "clock":
            await self.send_message({"type": "clock", "now_ms": round(time.time() * 1000)})
        else:
            await super().received(kind, message)

    def closed(self) -> None:
        hub.discard(self)

    def race_is_gone(self) -> None:
        hub.discard(self)
        self.start_task(self._refuse_code())

    async def _refuse_code(self) -> None:
        try:
            limits.UNKNOWN_ROOMS.spend(self._scope["address"])
        except TooManyError as refusal:
            await self.refuse(refusal)
        else:
            await self.refuse(NoRaceError())
