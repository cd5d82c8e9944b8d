from typing import Any, Literal, Self

from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import BaseModel, create_model, model_validator

from games import contests, visibility
from games.log import record_of
from games.lookup import get_game
from games.models import Game
from players.guests import viewer
from pyramid_web.api import answers

router = Router(tags=["games"])

_BODIES = {kind.mode: kind.new_game for kind in contests.kinds() if kind.new_game}


class _OneMode(BaseModel):
    mode: str

    @model_validator(mode="after")
    def _has_no_option_of_another_mode(self) -> Self:
        own = {"mode", *_BODIES[self.mode].model_fields}
        for name, field in type(self).model_fields.items():
            if name not in own and field.default is None and getattr(self, name) is not None:
                raise ValueError(f"a {self.mode} game takes no {name}")
        return self


_Mode: Any = Literal[*_BODIES]
_AnyNewGame: Any = create_model(
    "NewGame", __base__=(*_BODIES.values(), _OneMode), mode=(_Mode, ...)
)


class GameId(Schema):
    id: str


class RecordBody(Schema):
    format: int
    variant: str
    deck: list[str]
    moves: list[str]
    seed: str | None = None
    times_ms: list[int]


@router.post("games", response=answers(GameId))
def start_game(request: HttpRequest, wanted: _AnyNewGame) -> Game:
    """Begin a game, or resume an unfinished attempt. Play it on `/ws/games/ID/`."""
    return _BODIES[wanted.mode].model_validate(wanted.model_dump()).start(request)


@router.get("games/{game_id}/record", response=answers(RecordBody), exclude_none=True)
def get_record(request: HttpRequest, game_id: str) -> dict[str, object]:
    """The deck and the timed moves. Refused while the deal is live."""
    game = get_game(game_id)
    visibility.require_record_access(viewer(request), game)
    return record_of(game).to_json()
