"""What watchers are sent: changes for pages, and the whole race for programs."""

import asyncio
import json
import shutil
import subprocess

import pytest

from races import broadcast, lobby, snapshots
from races.broadcast import Broadcast, Turns
from testbed.server import ROOT
from tests.races.racing import finish, game_of, make_room, make_running, wind_on
from tests.support.factories import make_guest
from tests.support.skipping import skip_for_lack_of

REPLAY = """
import { readFileSync } from "node:fs";
import { applyChanges } from "./races/static/races/changes.js";
const [first, ...rest] = JSON.parse(readFileSync(0, "utf8"));
let race = first;
console.log(JSON.stringify([first, ...rest.map((each) => (race = applyChanges(race, each)))]));
"""


class Watcher:
    def __init__(self, player=None, *, wants_changes=False):
        self.player_id, self.wants_changes = player and player.pk, wants_changes
        self.heard = []

    async def send_text(self, text):
        self.heard.append(json.loads(text))


def welcome(room, snapshot, *watchers):
    asyncio.run(room.welcome(snapshot, watchers, Turns()))


def update(room, snapshot):
    return asyncio.run(room.update(snapshot, Turns()))


def move(snapshot, index, move_count):
    snapshot.seats[index].progress = snapshots.Progress(move_count, move_count=move_count)


@pytest.fixture(autouse=True)
def _unpaced(monkeypatch):
    for rate in ("WHOLE_BYTES_A_SECOND", "CHANGED_BYTES_A_SECOND"):
        monkeypatch.setattr(broadcast, rate, float("inf"))


@pytest.fixture
def running(ada, ben):
    return snapshots.read_one(make_running(ada.player, ben.player).code)


def test_a_page_that_applies_the_changes_has_what_a_program_is_sent(ada, ben, cy):
    if not shutil.which("node"):
        skip_for_lack_of("Node", "put it on PATH.")
    race, room, late = make_room(ada.player, cy.player), Broadcast(), make_guest()
    page, program = Watcher(ben.player, wants_changes=True), Watcher(ben.player)
    welcome(room, snapshots.read_one(race.code), page, program)
    steps = [
        lambda: lobby.join(race, ben.player, ready=True),
        lambda: (lobby.leave(race, cy.player), lobby.join(race, late)),
        lambda: lobby.set_limit(race, ada.player, 120),
        lambda: lobby.start(race, ada.player),
        lambda: wind_on(race, 5),
        lambda: finish(race, {late: 30_010}),
        lambda: finish(race, {ada.player: None, ben.player: 30_020}),
    ]
    for step in steps:
        step()
        update(room, snapshots.read_one(race.code))

    assert [each["type"] for each in page.heard] == ["race"] + ["changes"] * len(steps)
    replayed = subprocess.run(
        ["node", "--input-type=module", "--eval", REPLAY],
        input=json.dumps(page.heard),
        capture_output=True,
        text=True,
        cwd=ROOT,
        check=True,
    )
    assert json.loads(replayed.stdout) == program.heard
    assert program.heard[-1]["game"] == game_of(race, ben.player).pk


def test_only_what_changed_is_sent_and_nothing_twice(running):
    room, page = Broadcast(), Watcher(wants_changes=True)
    welcome(room, running, page)
    move(running, 0, 3)
    for _ in range(2):
        update(room, running)
    mover = str(running.seats[0].id)
    racers = {"move_count": {mover: 3}, "rank": {mover: 2}}
    assert page.heard[1:] == [{"type": "changes", "race": {}, "racers": racers}]


def test_a_latecomer_hears_of_a_change_that_the_others_never_saw_being_undone(running):
    room, early, late = Broadcast(), Watcher(wants_changes=True), Watcher(wants_changes=True)
    seat = running.seats[0]
    welcome(room, running, early)
    seat.connected = True
    welcome(room, running, late)
    seat.connected = False
    update(room, running)
    assert late.heard[-1]["racers"] == {"connected": {str(seat.id): False}}


def test_a_crowd_of_programs_waits_for_progress_but_not_for_a_new_phase(running, monkeypatch):
    monkeypatch.setattr(broadcast, "WHOLE_BYTES_A_SECOND", 0.001)
    room, page, program = Broadcast(), Watcher(wants_changes=True), Watcher()
    welcome(room, running, page, program)
    told_everyone = []
    for move_count in (1, 2):
        move(running, 0, move_count)
        told_everyone.append(update(room, running))
    assert told_everyone == [True, False]
    running.finished_at = running.starts_at
    assert update(room, running)
    assert [each["racers"][0]["move_count"] for each in program.heard] == [0, 1, 2]
    assert (len(page.heard), program.heard[-1]["phase"]) == (4, "finished")
