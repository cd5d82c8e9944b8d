"""Compares stored rows with what they should be, and mends them a few at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Model, Q, QuerySet

from pyramid_web.transactions import in_short_turn, snapshot

_ROWS_A_TURN = 50
_MOST_ROUNDS = 10


class Difference(NamedTuple):
    stored: Any
    wanted: Any
    """Either may be None."""

    @property
    def row(self) -> Any:
        return self.wanted or self.stored

    def __str__(self) -> str:
        if self.stored is None or self.wanted is None:
            fault = "is missing" if self.stored is None else "should not exist"
        else:
            has, should = _columns(self.stored), _columns(self.wanted)
            fault = "has " + "; ".join(
                f"{name} {has[name]}, not {should[name]}"
                for name in has
                if has[name] != should[name]
            )
        named = ", ".join(f"{part} {value}" for part, value in _key(self.row))
        return f"{type(self.row).__name__} ({named}) {fault}."


Mender = Callable[[list[Difference]], None]

_keys: dict[type[Model], Sequence[str]] = {}
_menders: dict[type[Model], Mender] = {}


def derived(model: type[Model], *key: str, mend: Mender | None = None) -> None:
    """Register a model, by the fields that name a row. Without `mend`, wrong rows are replaced."""
    _keys[model] = key
    if mend:
        _menders[model] = mend


def compare(stored: QuerySet[Any], wanted: Iterable[Model]) -> list[Difference]:
    has, should = ({_key(row): row for row in rows} for rows in (stored.all(), wanted))
    pairs = (Difference(has.get(key), should.get(key)) for key in has | should)
    return [
        pair for pair in pairs if not all(pair) or _columns(pair.stored) != _columns(pair.wanted)
    ]


def settle(
    find: Callable[[], list[Difference]], lock: Callable[[list[Any]], None], *, repair: bool
) -> Iterator[str]:
    """A line for each difference. `lock` takes the locks for writing some of the rows.

    Nothing is locked while they are found, so a row may be mended to what was true a moment ago.
    That is why a repair looks again, until it finds nothing.
    """
    for is_again in range(_MOST_ROUNDS):
        with snapshot():
            found = find()
        if not is_again:
            yield from map(str, found)
        if not (repair and found):
            return
        for first in range(0, len(found), _ROWS_A_TURN):
            batch = found[first : first + _ROWS_A_TURN]
            with in_short_turn():
                lock([difference.row for difference in batch])
                _mend(batch)
    raise UnsettledError


class UnsettledError(Exception):
    """Rows went on differing, as when two repairs undo each other."""


def _mend(batch: list[Difference]) -> None:
    for model in dict.fromkeys(type(difference.row) for difference in batch):
        own = [difference for difference in batch if type(difference.row) is model]
        if mend := _menders.get(model):
            mend(own)
            continue
        keys = (Q(*_key(difference.row)) for difference in own)
        model.objects.filter(reduce(or_, keys)).delete()
        model.objects.bulk_create(
            [each.wanted for each in own if each.wanted], ignore_conflicts=True
        )


def _key(row: Model) -> tuple[tuple[str, Any], ...]:
    return tuple((part, getattr(row, part)) for part in _keys[type(row)])


def _columns(row: Model) -> dict[str, Any]:
    names = (field.attname for field in row._meta.concrete_fields)
    return {name: getattr(row, name) for name in names if name not in ("id", "version")}
