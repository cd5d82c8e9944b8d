"""Runs a request from end to end on one thread, when its turn comes."""

import asyncio
from functools import partial
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase

from pyramid_web import request_slots


class PagesHandler(ASGIHandler):
    """Django's own makes a thread and a connection for each request, and changes threads often."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        # Daphne cancels a request soon after its client has gone, but the thread would run on.
        response = await asyncio.shield(request_slots.in_turn(partial(self._respond, scope, body)))
        await self.send_response(response, send)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        with body:
            signals.request_started.send(sender=type(self), scope=scope)
            request, response = self.create_request(scope, body)
            answer: HttpResponseBase = response or self.get_response(request)  # type: ignore[arg-type]
            answer.close()  # Gives the database connection back. No view streams its answer.
            return answer
