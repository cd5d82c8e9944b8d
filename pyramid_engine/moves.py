"""Moves and their notation. `str(move)` writes one; `parse_move` reads one."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from pyramid_engine.errors import UnreadableError, quoted
from pyramid_engine.messages import gettext_lazy


class Pile(StrEnum):
    WASTE = "w"
    STOCK = "s"


Place = int | Pile


class Action(StrEnum):
    DRAW = "d"
    REDEAL = "r"
    UNDO = "u"
    REWIND = "x"


@dataclass(frozen=True, slots=True)
class Take:
    """A King or a pair. Its places are in written order: pyramid, waste, stock."""

    places: tuple[Place, ...]

    def __str__(self) -> str:
        return "+".join(map(str, self.places))


Move = Action | Take

_PLACE = r"(?:0|[1-9][0-9]{0,2}|w|s)"
_TAKE = re.compile(rf"{_PLACE}(?:\+{_PLACE})?")
_ACTIONS = {action.value: action for action in Action}


def take(*places: Place) -> Take:
    """The move that takes these places, given in any order."""
    in_pyramid = sorted(place for place in places if isinstance(place, int))
    on_piles = [pile for pile in Pile for place in places if place is pile]
    return Take((*in_pyramid, *on_piles))


@lru_cache(maxsize=4096)
def parse_move(text: str) -> Move:
    if text in _ACTIONS:
        return _ACTIONS[text]
    if not _TAKE.fullmatch(text):
        raise UnreadableError(
            gettext_lazy(
                "%(text)s is not a move: write d, r, u, x, a place such as 23 or w, "
                "or a pair such as 21+w.",
                text=quoted(text),
            )
        )
    return take(*(int(part) if part.isdigit() else Pile(part) for part in text.split("+")))
