"""News for every server process, over one channel of the layer.

This process always hears its own news. Others may not, while Redis is away: send whole values,
and treat the database as the truth.
"""

import asyncio
import logging
import secrets
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings
from redis import RedisError

from pyramid_web import background

logger = logging.getLogger(__name__)

Handler = Callable[[Any], None]

_GROUP = "pyramid-arena"
_process = secrets.token_hex(8)
_handlers: defaultdict[str, list[Handler]] = defaultdict(list)
_outbox: deque[tuple[str, Any]] = deque(maxlen=1000)
_has_mail = asyncio.Event()
_layer_is_up = True


def subscribe(topic: str, handler: Handler) -> None:
    """Have `handler(payload)` called on the event loop. It must not block."""
    _handlers[topic].append(handler)


def publish(topic: str, payload: Any) -> None:
    """Send plain JSON-like data from any thread. It never waits and never raises."""

    def post() -> None:
        _outbox.append((topic, payload))
        _has_mail.set()
        _deliver(topic, payload)

    background.call_on_loop(post)


def layer_is_up() -> bool:
    return _layer_is_up


def _deliver(topic: str, payload: Any) -> None:
    for handler in _handlers.get(topic, ()):
        try:
            handler(payload)
        except Exception:
            logger.exception("A handler of %s failed", topic)


def _note_layer(*, is_up: bool) -> None:
    global _layer_is_up
    if is_up and not _layer_is_up:
        logger.info("Redis is back.")
    elif _layer_is_up and not is_up:
        logger.warning("Redis is away. Play goes on; other processes' news comes by the database.")
    _layer_is_up = is_up


@background.service
async def _send_news() -> None:
    layer: Any = get_channel_layer()
    heartbeat_s = settings.PYRAMID_TIMEOUT_SECONDS / 5
    while True:
        try:
            await asyncio.wait_for(_has_mail.wait(), heartbeat_s)
        except TimeoutError:
            logger.debug("Sending no news, to learn whether the layer is up.")
        _has_mail.clear()
        message = {"type": "news", "from": _process, "items": list(_outbox)}
        _outbox.clear()
        try:
            await asyncio.wait_for(layer.group_send(_GROUP, message), heartbeat_s)
        except (RedisError, OSError):
            _note_layer(is_up=False)


@background.service
async def _receive_news() -> None:
    """A subscription only reads, so it can die unnoticed: our own heartbeat must come back."""
    layer: Any = get_channel_layer()
    deadline_s = settings.PYRAMID_TIMEOUT_SECONDS if settings.REDIS_URL else None
    try:
        await _listen(layer, deadline_s)
    except (RedisError, OSError):
        _note_layer(is_up=False)
    # Drops every connection. The service is started again shortly.
    with suppress(RedisError, OSError):
        await asyncio.wait_for(layer.flush(), deadline_s)


async def _listen(layer: Any, deadline_s: float | None) -> None:
    async with asyncio.timeout(deadline_s):
        channel = await layer.new_channel()
        await layer.group_add(_GROUP, channel)
    while True:
        async with asyncio.timeout(deadline_s):
            message = await layer.receive(channel)
        if message["from"] == _process:
            _note_layer(is_up=True)
        else:
            for topic, payload in message["items"]:
                _deliver(topic, payload)
