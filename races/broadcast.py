"""Telling a race's watchers how it stands, at a cost that grows with them and not with its square.

Pages ask for changes only, and programs get the whole race each time. A very large room tells
both less often, and programs least.
"""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple, Protocol

from pydantic_core import to_json

from races.snapshots import Snapshot

Json = dict[str, Any]

WHOLE_BYTES_A_SECOND = 10_000_000
CHANGED_BYTES_A_SECOND = 4_000_000
"""Both are for each room."""
_BYTES_A_TURN = 64_000
_BYTES_A_SEND = 2000
"""A send costs as much as this many bytes more."""
_REST_S = 0.001
"""A mere turn of the loop would leave the thread that commits moves fighting for the GIL."""

_serials = count()


class Watcher(Protocol):
    code: str
    player_id: int | None
    wants_changes: bool
    key: str | None
    """None unless it is a big screen, which is nobody's presence."""

    async def send_text(self, text: str) -> None: ...
    def turn_away(self) -> None: ...


def changes_between(before: Json, after: Json) -> Json:
    """Of two states of a race. `applyChanges`, in changes.js, is the inverse."""
    known = {racer["id"]: racer for racer in before["racers"]}
    racers: defaultdict[str, dict[int, Any]] = defaultdict(dict)
    for racer in after["racers"]:
        was = known.get(racer["id"], {})
        if racer != was:
            for name, value in racer.items() - was.items():
                racers[name][racer["id"]] = value
    fields = {
        name: after[name] for name in after if name != "racers" and after[name] != before[name]
    }
    order = [racer["id"] for racer in after["racers"]]
    return {"race": fields, "racers": racers} | ({} if order == list(known) else {"order": order})


class _Edition:
    """A race at one moment. Each text is encoded once, and lacks its opening brace."""

    def __init__(self, race: Snapshot) -> None:
        self.race = race
        self.shared = race.shared_json()
        self._serial = next(_serials)
        self._changes: dict[int, str] = {}

    @cached_property
    def whole(self) -> str:
        return to_json({"type": "race", **self.shared}).decode()[1:]

    def since(self, earlier: "_Edition") -> str:
        if earlier._serial not in self._changes:
            changes = changes_between(earlier.shared, self.shared)
            self._changes[earlier._serial] = to_json({"type": "changes", **changes}).decode()[1:]
        return self._changes[earlier._serial]


class _Told(NamedTuple):
    edition: _Edition
    own: Json


class Turns:
    """Sending never waits, so a long run of it has to make way for moves and acks."""

    def __init__(self) -> None:
        self._spent = 0

    async def spend(self, size: int) -> None:
        self._spent += size + _BYTES_A_SEND
        if self._spent >= _BYTES_A_TURN:
            self._spent = 0
            await asyncio.sleep(_REST_S)


class Broadcast:
    """One room's watchers, and what each was last told."""

    def __init__(self) -> None:
        self.watchers: dict[Watcher, _Told | None] = {}
        self._edition: _Edition | None = None
        self._due = {False: 0.0, True: 0.0}
        """When the next news may go, by `wants_changes`."""

    async def welcome(self, race: Snapshot, newcomers: Iterable[Watcher], turns: Turns) -> None:
        self._publish(race)
        arrived: dict[Watcher, _Told | None] = dict.fromkeys(newcomers)
        self.watchers |= arrived
        for watcher in arrived:
            await turns.spend(await self._tell(watcher))

    async def update(self, race: Snapshot, turns: Turns) -> bool:
        """False if some were left for later. A new phase never is."""
        phase, began = self._publish(race).shared["phase"], time.monotonic()
        is_done, sent = True, Counter[bool]()
        for watcher, told in list(self.watchers.items()):
            form = watcher.wants_changes
            if began < self._due[form] and told and told.edition.shared["phase"] == phase:
                is_done = False
                continue
            size = await self._tell(watcher)
            sent[form] += size
            await turns.spend(size)
        for form, size in sent.items():
            rate = CHANGED_BYTES_A_SECOND if form else WHOLE_BYTES_A_SECOND
            self._due[form] = began + size / rate
        return is_done

    def _publish(self, race: Snapshot) -> _Edition:
        edition = _Edition(race)
        if self._edition and self._edition.shared == edition.shared:
            self._edition.race = race
        else:
            self._edition = edition
        return self._edition

    async def _tell(self, watcher: Watcher) -> int:
        """Always of the latest edition, since another task may have made one meanwhile."""
        edition = self._edition
        if edition is None or watcher not in self.watchers:
            return 0
        told, own = self.watchers[watcher], edition.race.own_json(watcher.player_id)
        if told == (edition, own):
            return 0
        self.watchers[watcher] = _Told(edition, own)
        if not (told and watcher.wants_changes):
            text = f"{to_json(own).decode()[:-1]},{edition.whole}"
        elif own == told.own:
            text = "{" + edition.since(told.edition)
        else:
            text = f'{{"own":{to_json(own).decode()},{edition.since(told.edition)}'
        await watcher.send_text(text)
        return len(text)
