"""Requests that arrive twice, or at the same instant. Row locks settle these on PostgreSQL."""

from functools import partial

import pytest

from clubs import membership, organising, owning, tables
from clubs.models import Club, Role
from dailies.attempts import start_daily
from games import ending
from games.boards.periods import Period
from games.models import Game
from players import personal_data
from players.merging import merge_guest
from tests.clubs.clubbing import assert_no_faults, clear, make_club, roles, rows
from tests.races.test_at_once import at_once, guests
from tests.support.factories import make_account, make_daily

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _audited(transactional_db):
    yield
    tables.take_in_changes()
    assert_no_faults()


def test_a_player_joins_once_and_the_last_place_goes_to_one(monkeypatch):
    monkeypatch.setattr(membership, "MAX_MEMBERS", 3)
    owner, keen, *late = guests(6)
    club = make_club(owner)
    assert at_once(*[partial(membership.join, keen, club.invite)] * 4) == [club] * 4
    answers = at_once(*(partial(membership.join, each, club.invite) for each in late))
    assert (answers.count("club_full"), club.members.count()) == (3, 3)


def test_a_players_last_club_is_one_club(monkeypatch):
    monkeypatch.setattr(membership, "MAX_CLUBS_A_PLAYER", 1)
    player, *owners = guests(3)
    joins = [partial(membership.join, player, make_club(owner).invite) for owner in owners]
    assert at_once(*joins, partial(make_club, player)).count("too_many_clubs") == 2


def test_a_club_is_handed_to_one_heir():
    owner, *heirs = guests(4)
    club = make_club(owner, *heirs)
    answers = at_once(*(partial(owning.set_role, owner, club.pk, h.pk, Role.OWNER) for h in heirs))
    assert answers.count("not_owner") == 2
    assert sorted(roles(club).values()) == ["member", "member", "organiser", "owner"]


def test_whoever_is_left_when_the_rest_go_at_once_is_the_owner():
    owner, *leavers, deleted, last = guests(5)
    club = make_club(owner, *leavers, deleted, last)
    leaving = [partial(membership.leave, each, club.pk) for each in (owner, owner, *leavers)]
    assert at_once(*leaving, partial(personal_data.erase, deleted)).count("no_club") == 1
    assert roles(club) == {last.name: "owner"}


def test_nobody_slips_into_a_club_that_bars_them_or_is_being_deleted():
    owner, pest, *late = guests(5)
    club = make_club(owner, pest)
    bar = partial(organising.remove, owner, club.pk, pest.pk, bar=True)
    at_once(bar, bar, *[partial(membership.join, pest, club.invite)] * 2)
    assert list(roles(club)) == [owner.name]
    joins = [partial(membership.join, each, club.invite) for each in late]
    at_once(*joins, *[partial(owning.delete, owner, club.pk)] * 2)
    assert (Club.objects.get().name, roles(club)) == ("", {})


def test_barring_players_as_they_delete_their_data():
    owner, *leavers = guests(7)
    club = make_club(owner, *leavers)
    for leaver in leavers:
        bar = partial(organising.remove, owner, club.pk, leaver.pk, bar=True)
        assert at_once(bar, partial(personal_data.erase, leaver)) == [None, None]
    assert (list(roles(club)), club.bars.count()) == ([owner.name], 0)


def test_a_link_is_renewed_once():
    (owner,) = guests(1)
    club = make_club(owner)
    renewed = at_once(*[partial(organising.renew_invite, owner, club.pk, club.invite)] * 3)
    assert set(renewed) == {Club.objects.get().invite} != {club.invite}


def test_wins_joins_a_merge_and_readers_together_leave_a_true_table():
    daily, week = make_daily(), [Period.parse("week")]
    account = make_account("Ada")
    double, winner, *newcomers = guests(5)
    club = make_club(double, account, winner)
    clear(double, daily, 10)
    games = [start_daily(player, daily).pk for player in (winner, *newcomers)]
    Game.objects.filter(pk__in=games).update(status="won", time_ms=60_000, move_count=60)
    at_once(
        *(partial(ending.announce, game_id) for game_id in games),
        *(partial(membership.join, player, club.invite) for player in newcomers),
        *[partial(tables.current_tables, club, week)] * 2,
        partial(merge_guest, double, account),
    )
    assert [points for _, _, points in rows(account, club, "week")] == [83, 42, 42, 42, 42]
    assert roles(club)["Ada"] == "owner"
