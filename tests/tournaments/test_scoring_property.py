"""Stored standings against the rules worked out the plain way, pair by pair and in fractions."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

from django.db import transaction
from django.test import override_settings
from django.utils import timezone
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from games.models import Game
from races import finishing
from tests.support.factories import make_guest
from tests.tournaments.evening import make_lobby, start_round
from tournaments import audit, entering, snapshots


class Outcome(NamedTuple):
    cards: int
    moves: int
    time_ms: int | None = None
    is_struck: bool = False

    @property
    def is_result(self):
        return self.cards > 0 and not self.is_struck


# Few values, so that ties of every kind are common.
CLEARS = [Outcome(28, moves, time) for moves in (50, 51) for time in (40_000, 50_000, 60_000)]
OTHERS = [Outcome(cards, moves) for moves in (50, 51) for cards in (0, 1, 27)]
OUTCOMES = st.sampled_from([*CLEARS, *OTHERS, Outcome(28, 50, 30_000, is_struck=True)])
PLAYERS = 7
EVENINGS = st.lists(
    st.dictionaries(st.integers(0, PLAYERS - 1), OUTCOMES, min_size=2), min_size=1, max_size=3
)


def beats(one, other):
    if not (one.is_result and other.is_result):
        return one.is_result
    if one.time_ms and other.time_ms:
        return (one.time_ms, one.moves) < (other.time_ms, other.moves)
    return one.cards > other.cards or (one.cards == other.cards and one.moves < other.moves)


def points_in(field, who):
    if who not in field or not field[who].is_result:
        return 0
    others = [outcome for each, outcome in field.items() if each != who]
    beaten = sum(beats(field[who], other) for other in others)
    tied = len(others) - beaten - sum(beats(other, field[who]) for other in others)
    return floor(100 * (1 + beaten + Fraction(tied, 2)) / (len(field) + 1) + Fraction(1, 2))


def plain_standings(evening):
    totals = {}
    for who in set().union(*evening):
        own = [field[who] for field in evening if who in field]
        times = [each.time_ms for each in own if each.time_ms and each.is_result]
        totals[who] = sum(points_in(field, who) for field in evening), len(times), -sum(times)
    return {
        who: (1 + sum(other > total for other in totals.values()), total[0])
        for who, total in totals.items()
    }


def end_games(race, players, field):
    for who, outcome in field.items():
        Game.objects.filter(racer__race=race, player=players[who]).update(
            status="won" if outcome.time_ms else "resigned",
            taken=2**outcome.cards - 1,
            move_count=outcome.moves,
            time_ms=outcome.time_ms,
            ruling="struck" if outcome.is_struck else "",
            finished_at=timezone.now(),
            announced=True,
        )
    finishing.settle(race.pk)


@override_settings(PYRAMID_RATE_LIMITS=False)
def test_standings_are_those_of_a_plain_calculation(db):
    players = [make_guest() for _ in range(PLAYERS)]
    index_of = {player.name: index for index, player in enumerate(players)}

    @settings(max_examples=20, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(EVENINGS)
    @transaction.atomic
    def check(evening):
        cup = make_lobby(players[0], rounds=len(evening))
        for number, field in enumerate(evening, 1):
            for who, player in enumerate(players):
                (entering.join if who in field else entering.withdraw)(cup, player)
            end_games(start_round(cup), players, field)

            rows = snapshots.read(cup.code).shared["standings"]
            by_index = {index_of[row["name"]]: row for row in rows}
            shown = {who: (row["rank"], row["points"]) for who, row in by_index.items()}
            assert shown == plain_standings(evening[:number])
            before = plain_standings(evening[: number - 1])
            for who, row in by_index.items():
                assert row["rank_before"] == (before[who][0] if who in before else None)
        places = {index_of[each.player.name]: each.place for each in cup.entrants.all()}
        assert places == {who: rank for who, (rank, _) in shown.items()}
        assert list(audit.faults()) == []
        transaction.set_rollback(True)

    check()
