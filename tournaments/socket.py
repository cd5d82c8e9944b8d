"""The tournament socket: its phase and standings out, for players and big screens alike."""

import time
from urllib.parse import parse_qs

from pyramid_web.background import in_database
from pyramid_web.refusals import TooManyError
from pyramid_web.sockets import JsonSocket, Message
from races.codes import read_code
from tournaments import hub
from tournaments.limits import UNKNOWN_TOURNAMENTS
from tournaments.lookup import NoTournamentError, require_guesses_left


class TournamentSocket(JsonSocket):
    kind = "tournament"
    code = ""
    key = ""

    async def opened(self) -> None:
        self.code = read_code(self.route["code"]) or ""
        if not self.code:
            raise NoTournamentError
        self.key = parse_qs(self._scope["query_string"].decode("latin-1")).get("key", [""])[0]
        address = self._scope["address"]
        try:
            UNKNOWN_TOURNAMENTS.require_left(address)
        except TooManyError:  # Only then is it worth a query.
            await in_database(require_guesses_left, address, self.code, self.player_id)
        hub.add(self)

    async def received(self, kind: str, message: Message) -> None:
        if kind == "clock":
            await self.send_message({"type": "clock", "now_ms": round(time.time() * 1000)})
        else:
            await super().received(kind, message)

    def closed(self) -> None:
        hub.discard(self)

    def turn_away(self) -> None:
        """There is no such tournament, or none for this viewer."""
        hub.discard(self)
        self.start_task(self._refuse_code())

    async def _refuse_code(self) -> None:
        try:
            UNKNOWN_TOURNAMENTS.spend(self._scope["address"])
        except TooManyError as refusal:
            await self.refuse(refusal)
        else:
            await self.refuse(NoTournamentError())
