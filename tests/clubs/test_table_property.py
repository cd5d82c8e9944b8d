"""Random lives of a club, against a plain calculation that keeps a copy of it at each close."""

from datetime import timedelta
from fractions import Fraction
from math import floor
from random import Random

import pytest

from clubs import membership, owning
from clubs.seasons import seasons_holding
from clubs.sheets import sheet_for
from games.boards.periods import Span
from games.ranking import Order
from games.rulings import rule
from games.verdicts import Ruling
from players.banning import set_banned
from tests.clubs.clubbing import DAY, MONDAY, assert_no_faults, clear, give_up, make_club
from tests.support.factories import make_account, make_daily

FIRST = MONDAY - 6 * DAY
"""A Tuesday in February, so that a month closes, and two weeks."""
DAYS = 14


class PlainClub:
    def __init__(self, owner):
        self.members, self.banned, self.by = {owner}, set(), "time"
        self.results = {}
        """By date and player: seconds and moves, or None."""
        self.struck = set()
        self.at_close = {}

    def close(self, day):
        self.at_close[day] = set(self.members), self.by

    def points_on(self, day, last):
        now = self.members, self.by
        members, by = self.at_close.get(last, now)
        field = {
            player: None if (day, player) in self.struck else result
            for player, result in self.results.get(day, {}).items()
            if player in members - self.banned and player in self.at_close.get(day, now)[0]
        }
        scores = {p: r and (r if by == "time" else r[::-1]) for p, r in field.items()}
        points = dict.fromkeys(field, 0)
        for player, own in scores.items():
            if own:
                others = [score for other, score in scores.items() if other != player]
                beaten = sum(score is None or score > own for score in others)
                share = (1 + beaten + Fraction(others.count(own), 2)) / (len(field) + 1)
                points[player] = floor(100 * share + Fraction(1, 2))
        return points

    def table(self, season):
        earned = {}
        for day in self.results:
            if season.first <= day <= season.last:
                for player, points in self.points_on(day, season.last).items():
                    earned.setdefault(player, []).append(points)
        best = 5 if season.span is Span.WEEK else 20
        totals = {p: sum(sorted(each, reverse=True)[:best]) for p, each in earned.items()}
        return {
            player.name: (1 + sum(other > total for other in totals.values()), total)
            for player, total in totals.items()
        }


def assert_same(club, plain, season):
    shown = {row.name: (row.rank, row.points) for row in sheet_for(club, season).rows()}
    assert shown == plain.table(season), season.key


def something_happens(dice, club, plain, owner, player, clears):
    kind = dice.choice(["door", "door", "door", "by", "ban", "ruling"])
    if kind == "door" and player not in plain.banned:
        if player in plain.members:
            membership.leave(player, club.pk)
        else:
            membership.join(player, club.invite)
        plain.members ^= {player}
    elif kind == "by":
        plain.by = dice.choice(["time", "moves"])
        owning.change_settings(owner, club.pk, by=Order(plain.by))
    elif kind == "ban":
        plain.banned ^= {player}
        set_banned(player, banned=player in plain.banned)
    elif kind == "ruling" and clears:
        key = dice.choice(list(clears))
        plain.struck ^= {key}
        rule(clears[key].pk, Ruling.STRUCK if key in plain.struck else Ruling.APPROVED)


@pytest.mark.parametrize("seed", range(3))
def test_every_season_is_what_a_plain_calculation_gives(clock, seed):
    dice = Random(seed)
    clock.move_to(FIRST)
    owner, *others = players = [make_account(f"Player {letter}") for letter in "ABCDE"]
    club, plain = make_club(owner, *others[:3]), PlainClub(owner)
    plain.members.update(others[:3])
    clears, seasons = {}, []
    for number in range(DAYS):
        clock.move_to(FIRST + number * DAY)
        daily = make_daily()
        day, results = daily.date, plain.results.setdefault(daily.date, {})
        seasons += [each for each in seasons_holding(day) if each not in seasons]
        for player in dice.sample(players, 4):
            if dice.random() < 0.2:
                give_up(player, daily)
                results[player] = None
            else:
                results[player] = dice.randint(50, 52), dice.randint(60, 61)
                clears[day, player] = clear(player, daily, *results[player])
            if dice.random() < 0.25:
                something_happens(dice, club, plain, owner, dice.choice(others), clears)
            if dice.random() < 0.5:
                assert_same(club, plain, dice.choice(seasons[-3:]))
        clock.move_to(daily.closes_at - timedelta(minutes=1))
        something_happens(dice, club, plain, owner, dice.choice(others), clears)
        plain.close(day)
    for season in seasons:
        assert_same(club, plain, season)
    assert any(plain.table(season) for season in seasons)
    assert_no_faults()
