"""Racers who come and go, as a server process would store it."""

from datetime import timedelta

from races import presence, tidying
from tests.races.racing import stock_deals

SECOND = timedelta(seconds=1)


def connect(race, *callers, process="one"):
    visits = {(str(race), caller.player.pk) for caller in callers}
    presence.store(process, visits, visits)


def disconnect(race, caller, process="one"):
    presence.store(process, set(), {(str(race), caller.player.pk)})


def wait(clock, duration, tables=()):
    """Time passes on a process that keeps its connections, and the games in `tables` open."""
    clock.shift(duration)
    presence.store("one", set(), set(), tables)
    tidying.tidy_races()
    tidying.start_waiting_lobbies()


def quick(caller, variant="classic"):
    stock_deals(1, variant)
    return caller.post("races/quick", variant=variant).json()["code"]


def phase_and_names(caller, race):
    seen = caller.see(race)
    return seen["phase"], [racer["name"] for racer in seen["racers"]]
