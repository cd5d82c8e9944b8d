"""Merges, bans, deletion and the download."""

import pytest

from clubs import membership
from clubs.models import KeptAttempt
from games.models import Game
from players import personal_data
from players.banning import set_banned
from players.merging import merge_guest
from players.renaming import rename
from tests.clubs.clubbing import (
    DAY,
    NAME,
    assert_no_faults,
    clear,
    client_of,
    do,
    give_up,
    make_club,
    post,
    roles,
    rows,
    table,
)
from tests.support.factories import make_daily, make_guest


@pytest.fixture(autouse=True)
def _audited(clock):
    yield
    assert_no_faults()


def test_two_members_become_one_with_the_first_attempt_and_the_higher_role(clock, daily, trio):
    ada, ben, _ = trio
    guest = make_guest()
    club = make_club(guest, ben)
    clear(guest, daily, 40)
    clear(ben, daily, 50)
    clock.shift(DAY)
    membership.join(ada, club.invite)
    give_up(guest, tuesday := make_daily())
    clock.shift(60)
    clear(ada, tuesday, 30)
    assert len(rows(ben, club, "week")) == 3

    assert merge_guest(guest, ada)
    assert roles(club) == {"Ada": "owner", "Ben": "member"}
    assert table(ada, club, "week")["rows"][0]["earned"][:3] == [67, 0, None]
    assert rows(ben, club, "week") == [(1, "Ada", 67), (2, "Ben", 33)]


def test_an_account_takes_over_a_guests_clubs_and_closed_seasons(clock, daily, trio):
    ada, ben, _ = trio
    guest = make_guest()
    stayed_in, left = make_club(ben, guest), make_club(ben, guest)
    clear(guest, daily, 40)
    clock.shift(7 * DAY)
    do(guest, left, "leave")
    assert rows(ben, left, "2026-W10") == [(1, guest.name, 50)]

    merge_guest(guest, ada)
    assert rows(ada, stayed_in, "2026-W10") == rows(ben, left, "2026-W10") == [(1, "Ada", 50)]
    assert roles(left) == {"Ben": "owner"}


def test_a_bar_follows_a_guest_and_cannot_be_walked_round(clock, trio, club):
    ada, ben, _ = trio
    do(ada, club, "remove", player=ben.pk, bar=True)
    clock.shift(60)
    membership.join(disguise := make_guest(), club.invite)
    merge_guest(disguise, ben)
    assert "Ben" not in roles(club)

    other = make_club(ada, guest := make_guest())
    do(ada, other, "remove", player=guest.pk, bar=True)
    merge_guest(guest, ben)
    assert post(ben, "clubs/join", invite=other.invite).json()["code"] == "barred"


def test_barring_a_members_double_does_not_cost_them_their_place(clock, trio, club):
    ada, ben, _ = trio
    membership.join(double := make_guest(), club.invite)
    clock.shift(60)
    do(ada, club, "remove", player=double.pk, bar=True)
    merge_guest(double, ben)
    assert (roles(club)["Ben"], club.bars.count()) == ("member", 0)


def test_a_ban_hides_a_member_from_every_season_until_it_is_lifted(clock, daily, trio, club):
    ada, ben, _ = trio
    clear(ada, daily, 50)
    clear(ben, daily, 40)
    clock.shift(7 * DAY)
    before, bens = rows(ada, club, "2026-W10"), client_of(ben)

    set_banned(ben, banned=True)
    assert rows(ada, club, "2026-W10") == rows(ada, club, "month") == [(1, "Ada", 50)]
    assert bens.get(f"/api/v1/clubs/{club.pk}/table/week").status_code == 404
    assert post(bens, "clubs/join", invite=club.invite).json()["code"] == "banned"

    set_banned(ben, banned=False)
    assert rows(ada, club, "2026-W10") == before == [(1, "Ben", 67), (2, "Ada", 33)]


def test_a_deleted_owner_leaves_open_seasons_and_stays_nameless_in_closed(clock, daily, trio, club):
    ada, ben, _ = trio
    alone = make_club(ada)
    clear(ada, daily, 40)
    clear(ben, daily, 50)
    clock.shift(7 * DAY)
    clear(ada, make_daily(), 40)
    assert "Ada" in client_of(ben).get(club.table_url("2026-W10")).text

    personal_data.erase(ada)
    assert not Game.objects.filter(player=ada).exists()
    assert KeptAttempt.objects.get().daily == daily
    assert roles(club) == {"Ben": "owner", "Cy": "member"}
    assert rows(ben, club, "2026-W10") == [(1, f"Deleted player {ada.pk}", 67), (2, "Ben", 33)]
    assert rows(ben, club, "2026-03-02") == rows(ben, club, "2026-W10")
    assert rows(ben, club, "month") == [(1, "Ben", 50)]
    assert "Ada" not in client_of(ben).get(club.table_url("2026-W10")).text
    alone.refresh_from_db()
    assert alone.deleted_at


def test_a_new_name_shows_on_a_page_that_was_kept(daily, trio, club):
    ada, ben, _ = trio
    clear(ben, daily, 50)
    client = client_of(ada)
    for _ in range(3):
        assert "Benedict" not in client.get(club.table_url("week")).text
    rename(ben, "Benedict")
    for _ in range(2):
        assert "Benedict" in client.get(club.table_url("week")).text


def test_the_download_has_a_players_own_memberships_only(clock, trio, club):
    ada, ben, _ = trio
    lost = make_club(ada, ben, name="Secret Society")
    clock.shift(DAY)
    do(ada, lost, "remove", player=ben.pk, bar=True)

    download = client_of(ben).get("/account/data/")
    data = download.json()
    assert [(each["name"], each["role"]) for each in data["clubs"]] == [(NAME, "member")]
    assert [each["id"] for each in data["former_clubs"] + data["barred_from_clubs"]] == [
        lost.pk
    ] * 2
    assert not any(secret in download.text for secret in ("Secret", "Ada", lost.invite))
