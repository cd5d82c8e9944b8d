"""What is said on the game socket. docs/api.md describes each message."""

import time

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from games import visibility
from games.live import LiveGame
from games.models import Game
from pyramid_web.refusals import RefusalError
from pyramid_web.sockets import Message


class MoveMessage(BaseModel):
    model_config = ConfigDict(strict=True)

    seq: int = Field(ge=1, lt=2**31)
    move: str
    epoch: int


def read_move(message: Message) -> MoveMessage:
    try:
        return MoveMessage.model_validate(message)
    except ValidationError as error:
        fault = error.errors()[0]
        raise RefusalError("malformed", f"{fault['loc'][0]}: {fault['msg']}.") from error


def state(live: LiveGame, epoch: int) -> Message:
    game, now = live.game, time.time()
    clock_stopped = game.finished_at.timestamp() if game.finished_at else now
    return {
        "type": "state",
        "variant": game.deal.variant,
        "mode": game.mode,
        "cards": visibility.visible_cards(live.playthrough),
        "moves": [str(move) for move in live.playthrough.log],
        "move_count": live.playthrough.move_count,
        "status": game.status,
        "standing": game.standing,
        "verdict": game.verdict.code,
        "assisted": game.assisted,
        "date": live.date and live.date.isoformat(),
        "elapsed_ms": live.elapsed_ms(clock_stopped),
        "remaining_ms": None
        if live.deadline is None
        else max(0, int((live.deadline - now) * 1000)),
        "epoch": epoch,
    }


def ack(live: LiveGame, seq: int) -> Message:
    is_win = seq == len(live.playthrough.log) and live.playthrough.position.won
    return {
        "type": "ack",
        "seq": seq,
        "revealed": live.revealed_by(seq),
        "status": "won" if is_win else "active",
    }


def reject(seq: int, refusal: RefusalError) -> Message:
    return {"type": "reject", "seq": seq, **refusal.to_json()}


def result(game: Game) -> Message:
    return {
        "type": "result",
        "status": game.status,
        "time_ms": game.time_ms,
        "timed": game.verdict.is_timed,
        "move_count": game.move_count,
        "standing": game.standing,
        "verdict": game.verdict.code,
    }
