"""What the sockets of a race and of a tournament share: a code, a screen's key and the clock."""

import time
from abc import ABC, abstractmethod
from typing import ClassVar

from pyramid_web.background import in_database
from pyramid_web.limits import RateLimit
from pyramid_web.refusals import NotFoundError, TooManyError
from pyramid_web.sockets import JsonSocket, Message
from races.codes import read_code


class EventSocket(JsonSocket, ABC):
    wrong_codes: ClassVar[RateLimit]
    code = ""
    key: str | None = None

    @abstractmethod
    def watch(self) -> None: ...

    @abstractmethod
    def takes_part(self) -> bool:
        """Such a player keeps their event when others at their address have guessed too often."""

    @abstractmethod
    def no_such_code(self) -> NotFoundError: ...

    async def opened(self) -> None:
        self.code, self.key = read_code(self.route["code"]) or "", self.query.get("key")
        if not self.code:
            raise self.no_such_code()
        try:
            self.wrong_codes.require_left(self._scope["address"])
        except TooManyError:
            if not await in_database(self.takes_part):
                raise
        self.watch()

    async def received(self, kind: str, message: Message) -> None:
        if kind == "clock":
            await self.send_message({"type": "clock", "now_ms": round(time.time() * 1000)})
        else:
            await super().received(kind, message)

    def turn_away(self) -> None:
        """There is no such event, or none for this viewer."""
        self.closed()
        self.start_task(self._refuse_code())

    async def _refuse_code(self) -> None:
        try:
            self.wrong_codes.spend(self._scope["address"])
        except TooManyError as refusal:
            await self.refuse(refusal)
        else:
            await self.refuse(self.no_such_code())
