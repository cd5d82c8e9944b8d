"""The game socket: moves in, acks out."""

import asyncio
import random
import time
from datetime import datetime, timedelta
from typing import cast

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import announcer, ending, hints, messages, writer
from games.deals import par
from games.live import LiveGame
from games.log import Entry
from games.models import Game
from pyramid_engine.errors import IllegalMoveError, UnreadableError
from pyramid_engine.moves import Move, parse_move
from pyramid_web import background, bus, limits, metrics
from pyramid_web.background import in_database
from pyramid_web.engine_errors import error_message
from pyramid_web.refusals import ForbiddenError, RefusalError, TooManyError, UnavailableError
from pyramid_web.sockets import JsonSocket, Message

_READ_AHEAD_S = (1, 3)

_awaiting_result: dict[str, set["GameSocket"]] = {}
"""By game id, the sockets that have not seen their game end."""


class GameSocket(JsonSocket):
    kind = "game"

    async def admit(self) -> None:
        self.game_id: str = self.route["game_id"]
        self._starts_at, self._deadline = await in_database(_schedule, self.game_id, self.player_id)

    async def opened(self) -> None:
        self.live: LiveGame | None = None
        """None before the first `state`, and from a `reject` until the next."""
        self._epoch = 0
        self._has_ended_elsewhere = False
        self._in_flight = 0
        self._all_answered = asyncio.Event()
        self._all_answered.set()
        self._loading = asyncio.Lock()
        self._hints = hints.HintDesk(self.game_id, self.player_id)
        _awaiting_result.setdefault(self.game_id, set()).add(self)
        if self._starts_at and self._starts_at.timestamp() > time.time():
            self.start_task(self._deal_at_start(self._starts_at))
        else:
            await self._send_state()
        if self._deadline:
            self.start_task(self._expire_after(self._deadline))
        if self.live and not self.live.game.deal.solver_status:
            self.start_task(par.assess(self.live.game.deal_id, self.player_id))

    async def received(self, kind: str, message: Message) -> None:
        if kind not in ("move", "hint", "resign", "sync"):
            await super().received(kind, message)
        elif not self._epoch:
            raise RefusalError("not_started", _("This game has not started."))
        elif kind == "move":
            await self._move(messages.read_move(message), arrived=time.time())
        elif kind == "hint":
            log = self.live.playthrough.log if self.live else []
            self.start_task(self._hint(log, len(log)))
        elif kind == "resign":
            self._stop_awaiting()
            await self._all_answered.wait()
            await self._finish(await in_database(ending.resign, self.game_id))
        else:
            await self._send_state()

    def closed(self) -> None:
        self._stop_awaiting()

    async def hear_of_ending(self) -> None:
        """Time is up, or the game has ended in another tab or from its contest's page."""
        self._has_ended_elsewhere = True
        await self._all_answered.wait()
        if self.live and self._stop_awaiting():
            await self._finish((await in_database(_load, self.game_id)).game)

    async def committed(self, entry: Entry) -> None:
        live = cast("LiveGame", entry.source)
        await self.send_message(messages.ack(live, entry.seq))
        metrics.ACK_TIME.observe((live.elapsed_ms(time.time()) - entry.at_ms) / 1000)
        if entry.won:
            self._stop_awaiting()
            # Not one of the socket's tasks: the boards must hear even if the player has gone.
            background.spawn(self._announce_win(live.game))
        self._answered()

    async def conflicted(self, entry: Entry) -> None:
        if entry.source is self.live:
            self.live = None
            refusal = RefusalError("conflict", _("This game was changed from elsewhere."))
            self.start_task(self._reject(entry.seq, refusal))
        self._answered()

    async def failed(self, entry: Entry) -> None:
        await self.refuse(UnavailableError())
        self._answered()

    async def _move(self, sent: messages.MoveMessage, arrived: float) -> None:
        live = self.live
        if live is None or 0 < sent.epoch < self._epoch:
            return  # It was in flight when the player was sent back to the log.
        try:
            entry = self._check(live, sent, arrived)
        except RefusalError as refusal:
            await self._all_answered.wait()
            if self.live is live:
                await self._reject(sent.seq, refusal)
            return
        if entry is None:
            await self._all_answered.wait()
            if self.live is live:
                await self.send_message(messages.ack(live, sent.seq))
            return
        self._in_flight += 1
        self._all_answered.clear()
        writer.submit(entry, self)

    def _check(self, live: LiveGame, sent: messages.MoveMessage, arrived: float) -> Entry | None:
        """The entry to commit, or None for a move that is already in the log."""
        log = live.playthrough.log
        if sent.epoch != self._epoch:
            raise RefusalError("wrong_epoch", _("Send the epoch of the last state."))
        try:
            move = parse_move(sent.move)
            if sent.seq <= len(log):
                if log[sent.seq - 1] == move:
                    return None
                text = _("Move %(number)d was already played otherwise.")
                raise RefusalError("conflict", text % {"number": sent.seq})
            if live.game.is_over or live.playthrough.position.won:
                raise RefusalError("game_over", _("This game is over."))
            if live.deadline is not None and arrived > live.deadline:
                raise RefusalError("expired", _("Time is up."))
            if sent.seq > len(log) + 1:
                text = _("The next move is number %(number)d.")
                raise RefusalError("out_of_order", text % {"number": len(log) + 1})
            if sent.seq > limits.MAX_LOG_LENGTH:
                most = limits.MAX_LOG_LENGTH
                text = ngettext("A game holds %(most)d move.", "A game holds %(most)d moves.", most)
                raise RefusalError("too_long", text % {"most": most})
            return live.play(move, arrived)
        except UnreadableError as error:
            raise RefusalError("unreadable", error_message(error)) from error
        except IllegalMoveError as error:
            raise RefusalError("illegal", error_message(error)) from error

    async def _hint(self, log: list[Move], seq: int) -> None:
        await self._all_answered.wait()
        await self.send_message(await self._hints.answer(log, seq))

    def _answered(self) -> None:
        self._in_flight -= 1
        if not self._in_flight:
            self._all_answered.set()

    async def _reject(self, seq: int, refusal: RefusalError) -> None:
        self.live = None
        await self.send_message(messages.reject(seq, refusal))
        if refusal.code == "expired":
            await in_database(ending.expire, self.game_id)
        await self._send_state()

    async def _send_state(self, read_ahead: LiveGame | None = None) -> None:
        """Start a new epoch from what the database holds."""
        try:
            limits.RELOADS.spend(self.player_id)
        except TooManyError as refusal:
            await self.refuse(refusal)
            return
        async with self._loading:
            self.live = None
            await self._all_answered.wait()
            live = self.live = read_ahead or await in_database(_load, self.game_id)
            self._epoch += 1
            await self.send_message(messages.state(live, self._epoch))
            if live.game.is_over:
                self._stop_awaiting()
                await self.send_message(messages.result(live.game))

    async def _announce_win(self, game: Game) -> None:
        try:
            await self._finish(await announcer.announce(game))
        except Exception:
            await self.refuse(UnavailableError())
            raise

    async def _finish(self, game: Game) -> None:
        if self.live:
            self.live.game = game
        await self.send_message(messages.result(game))

    async def _deal_at_start(self, start: datetime) -> None:
        """Read ahead, or the last of a large field would get the cards with their clock running."""
        await _sleep_until(start - timedelta(seconds=random.uniform(*_READ_AHEAD_S)))
        read_ahead = await in_database(_load, self.game_id)
        await _sleep_until(start)
        await self._send_state(None if self._has_ended_elsewhere else read_ahead)

    async def _expire_after(self, deadline: datetime) -> None:
        await _sleep_until(deadline + ending.GRACE)
        await self.hear_of_ending()

    def _stop_awaiting(self) -> bool:
        """False if it had stopped already."""
        sockets = _awaiting_result.get(self.game_id, set())
        if self not in sockets:
            return False
        sockets.remove(self)
        if not sockets:
            del _awaiting_result[self.game_id]
        return True


def _schedule(game_id: str, player_id: int | None) -> tuple[datetime | None, datetime | None]:
    own = Game.objects.filter(pk=game_id, player=player_id or 0)
    schedule = own.values_list("started_at", "deadline").first()
    if schedule is None:
        raise ForbiddenError("not_yours", _("This is not your game."))
    return schedule


def _load(game_id: str) -> LiveGame:
    try:
        live = LiveGame.load(game_id)
    except Game.DoesNotExist:
        raise ForbiddenError("not_yours", _("This game no longer exists.")) from None
    game = live.game
    if not game.announced and (game.is_over or ending.is_overdue(game.deadline)):
        ending.expire(game_id)
        ending.announce(game_id)
        return LiveGame.load(game_id)
    return live


async def _sleep_until(moment: datetime) -> None:
    # Timers run on another clock than the one that moments are stored by, and may fire early.
    while (wait := moment.timestamp() - time.time()) > 0:  # noqa: ASYNC110
        await asyncio.sleep(wait)


def _tell_other_sockets(game_ids: list[str]) -> None:
    for game_id in game_ids:
        for socket in _awaiting_result.get(game_id, ()):
            socket.start_task(socket.hear_of_ending())


bus.subscribe(ending.GAMES_ENDED, _tell_other_sockets)
