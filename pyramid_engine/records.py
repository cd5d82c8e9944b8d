"""Records: a deck and its moves as JSON, which anyone can replay."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from pyramid_engine.errors import EngineError, UnreadableError, quoted
from pyramid_engine.layout import Layout
from pyramid_engine.messages import Message, gettext_lazy
from pyramid_engine.moves import parse_move
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.variants import parse_variant

FORMAT = 1
_GAP = re.compile(r"[\s\ufeff]*")


class IllegalRecordError(EngineError):
    """A record that can be read, with a move that cannot be played."""

    def __init__(self, at: int, *sentences: Message | str) -> None:
        super().__init__(*sentences)
        self.at = at


@dataclass(frozen=True)
class Record:
    layout: Layout
    moves: tuple[str, ...] = ()
    seed: str | None = None
    times_ms: tuple[int, ...] | None = None

    @classmethod
    def from_json(cls, data: object) -> Self:
        if not isinstance(data, dict):
            raise UnreadableError(
                gettext_lazy("A record is a JSON object with a variant, a deck and moves.")
            )
        version = data.get("format", FORMAT)
        if type(version) is not int or version != FORMAT:
            raise UnreadableError(
                gettext_lazy(
                    "Format %(given)s is unknown: this reads %(known)s.",
                    given=quoted(version),
                    known=FORMAT,
                )
            )
        key, seed = data.get("variant"), data.get("seed")
        if not isinstance(key, str):
            raise UnreadableError(gettext_lazy('"variant" must be a string, such as "classic".'))
        if seed is not None and not isinstance(seed, str):
            raise UnreadableError(gettext_lazy('"seed" must be a string.'))
        layout = Layout.from_names(parse_variant(key), _strings(data.get("deck"), "deck"))
        moves = _strings(data.get("moves", []), "moves")
        return cls(layout, moves, seed, _times(data.get("times_ms"), len(moves)))

    def to_json(self) -> dict[str, object]:
        data: dict[str, object] = {
            "format": FORMAT,
            "variant": self.layout.variant.key,
            "deck": self.layout.names(),
            "moves": list(self.moves),
        }
        if self.seed is not None:
            data["seed"] = self.seed
        if self.times_ms is not None:
            data["times_ms"] = list(self.times_ms)
        return data

    def replay(self) -> Playthrough:
        playthrough = Playthrough(self.layout)
        for at, move in enumerate(self.moves):
            try:
                playthrough.play(parse_move(move))
            except EngineError as error:
                raise IllegalRecordError(at, *error.sentences) from error
        return playthrough


def read_records(text: str) -> list[Record]:
    """Read one record in any JSON layout, one a line, or an array of them."""
    records: list[Record] = []
    for line, data in _json_values(text):
        try:
            records += map(Record.from_json, data if isinstance(data, list) else [data])
        except UnreadableError as error:
            raise UnreadableError(
                gettext_lazy("Line %(line)s: %(fault)s", line=line, fault=error.sentences)
            ) from error
    if not records:
        raise UnreadableError(gettext_lazy("There is no record to read."))
    return records


def _json_values(text: str) -> Iterator[tuple[int, object]]:
    decoder = json.JSONDecoder(parse_float=_number)
    line, start, end = 1, 0, 0
    while (gap := _GAP.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise UnreadableError(
                gettext_lazy(
                    "Line %(line)s is not JSON: %(fault)s.", line=error.lineno, fault=error.msg
                )
            ) from error
        except (RecursionError, ValueError) as error:
            raise UnreadableError(
                gettext_lazy("Line %(line)s has a value too deep or too long.", line=line)
            ) from error
        yield line, value


def _number(text: str) -> float:
    """Data tools write 120 as 120.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _strings(value: object, field: str) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise UnreadableError(gettext_lazy('"%(field)s" must be a list of strings.', field=field))
    return tuple(value)


def _times(value: object, count: int) -> tuple[int, ...] | None:
    if value is None:
        return None
    if not isinstance(value, list) or not all(type(item) is int and item >= 0 for item in value):
        raise UnreadableError(gettext_lazy('"times_ms" must be a list of whole milliseconds.'))
    if len(value) != count:
        raise UnreadableError(
            gettext_lazy(
                '"times_ms" has %(times)s times for %(moves)s moves.', times=len(value), moves=count
            )
        )
    return tuple(value)
