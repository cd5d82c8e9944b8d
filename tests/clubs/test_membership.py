"""The door of a club, its organisers and its owner."""

from datetime import timedelta

import pytest
from django.test import Client

from clubs import membership, succession
from clubs.models import MAX_CLUBS_A_PLAYER, MAX_MEMBERS, Club, Member
from clubs.signals import club_deleted, member_left
from players.banning import set_banned
from players.models import Player
from tests.clubs.clubbing import (
    DAY,
    assert_no_faults,
    clear,
    client_of,
    do,
    make_club,
    post,
    roles,
    table,
)
from tests.support.factories import make_account


def test_two_visitors_make_a_club_and_join_it_as_named_guests(clock):
    maker, friend = Client(), Client()
    made = post(maker, "clubs", name="  Dune \n Walkers ", variant="double", by="moves").json()
    for _ in range(2):
        joined = post(friend, "clubs/join", invite=made["invite"], player_name="Gran")
        assert joined.json() == {"id": made["id"]}

    club = friend.get(f"/api/v1/clubs/{made['id']}").json()
    assert (club["name"], club["variant"], club["by"]) == ("Dune Walkers", "double", "moves")
    assert [member["role"] for member in club["members"]] == ["owner", "member"]
    assert club["members"][1]["name"] == "Gran"
    assert [row["role"] for row in maker.get("/api/v1/clubs").json()["rows"]] == ["owner"]
    assert Player.objects.filter(is_guest=True).count() == 2


@pytest.mark.parametrize(
    ("body", "code"),
    [
        *(({"name": name}, "bad_name") for name in ("", "!!", "x" * 61, "a\u202eb", "a\x07")),
        ({"name": "Club", "variant": "single"}, "no_daily"),
        ({"name": "Club", "by": "luck"}, "invalid"),
        ({"name": "Club", "player_name": "Ada"}, "name_taken"),
    ],
)
def test_a_refused_club_makes_nothing(trio, body, code):
    assert post(None, "clubs", **body).json()["code"] == code
    assert (Club.objects.count(), Player.objects.count()) == (0, 3)


def test_a_refused_join_makes_no_guest(club):
    for body, code in [
        ({"invite": "wrong"}, "no_invitation"),
        ({"invite": club.pk}, "no_invitation"),
        ({"invite": ""}, "no_invitation"),
        ({"invite": club.invite, "player_name": "ada"}, "name_taken"),
    ]:
        assert post(None, "clubs/join", **body).json()["code"] == code
    assert Player.objects.count() == 3


def test_the_limits_are_stated_when_they_refuse(trio, club):
    ada, ben, _ = trio
    names = [f"P{number}" for number in range(MAX_MEMBERS - 3)]
    crowd = Player.objects.bulk_create(Player(name=n, name_key=n, look_key=n) for n in names)
    Member.objects.bulk_create(Member(club=club, player=player) for player in crowd)
    full = post(None, "clubs/join", invite=club.invite)
    assert (full.status_code, "500" in full.json()["message"]) == (409, True)
    assert "This club is full" in Client().get(f"/clubs/join/{club.invite}/").text
    assert post(ben, "clubs/join", invite=club.invite).status_code == 200

    for _ in range(MAX_CLUBS_A_PLAYER - 1):
        make_club(ada)
    another = make_club(ben)
    for refused in post(ada, "clubs", name="More"), post(ada, "clubs/join", invite=another.invite):
        assert (refused.status_code, "20" in refused.json()["message"]) == (409, True)


def test_making_and_leaving_clubs_is_limited_by_the_hour(trio):
    for _ in range(30):
        membership.leave(trio[0], make_club(trio[0]).pk)
    assert post(trio[0], "clubs", name="More").status_code == 429


def test_renewing_the_link_ends_the_old_one_once(trio, club):
    answers = [post(trio[0], f"clubs/{club.pk}/invite", invite=club.invite) for _ in range(2)]
    (new,) = {answer.json()["invite"] for answer in answers}
    assert post(None, "clubs/join", invite=club.invite).status_code == 404
    assert post(None, "clubs/join", invite=new).status_code == 200
    unconditional = client_of(trio[0]).generic("POST", f"/api/v1/clubs/{club.pk}/invite")
    assert unconditional.json()["invite"] != new


def test_one_who_is_removed_can_come_back_unless_barred(trio, club):
    ada, ben, _ = trio
    assert do(ada, club, "remove", player=ben.pk) == "ok"
    assert post(ben, "clubs/join", invite=club.invite).status_code == 200
    for _ in range(2):
        assert do(ada, club, "remove", player=ben.pk, bar=True) == "ok"
    assert post(ben, "clubs/join", invite=club.invite).json()["code"] == "barred"
    assert "Lift the bar" in client_of(ada).get(f"/clubs/{club.pk}/members/").text
    assert do(ada, club, "unbar", player=ben.pk) == "ok"
    assert post(ben, "clubs/join", invite=club.invite).status_code == 200


def test_who_may_do_what(trio, club):
    ada, ben, cy = trio
    keeping_the_door = [
        ("invite", {}),
        ("unbar", {"player": ada.pk}),
        ("remove", {"player": cy.pk}),
    ]
    owning = [
        ("settings", {"name": "Mine"}),
        ("role", {"player": ben.pk, "role": "owner"}),
        ("delete", {}),
    ]
    assert {do(ben, club, action, **body) for action, body in keeping_the_door} == {"not_organiser"}
    assert do(ada, club, "role", player=ben.pk, role="organiser") == "ok"
    assert {do(ben, club, action, **body) for action, body in owning} == {"not_owner"}
    assert do(ben, club, "remove", player=ada.pk) == "not_owner"
    assert {do(ben, club, action, **body) for action, body in keeping_the_door} == {"ok"}

    assert do(ada, club, "remove", player=ada.pk) == "yourself"
    assert do(ada, club, "role", player=ada.pk, role="member") == "needs_owner"
    assert do(ada, club, "role", player=cy.pk, role="owner") == "no_member"
    assert do(ada, club, "role", player=ben.pk, role="owner") == "ok"
    assert roles(club) == {"Ada": "organiser", "Ben": "owner"}


def test_an_owner_who_leaves_is_followed_by_an_organiser_and_then_the_oldest_member(trio, club):
    ada, ben, cy = trio
    membership.join(di := make_account("Di"), club.invite)
    do(ada, club, "role", player=di.pk, role="organiser")
    for leaver, heir in (ada, "Di"), (di, "Ben"), (ben, "Cy"):
        assert do(leaver, club, "leave") == "ok"
        assert roles(club)[heir] == "owner"
    assert [do(cy, club, "leave") for _ in range(2)] == ["ok", "no_club"]
    assert post(ada, "clubs/join", invite=club.invite).status_code == 404
    assert_no_faults()


def test_a_banned_owner_is_replaced_as_soon_as_anyone_can(trio):
    ada, ben, cy = trio
    shared, alone = make_club(ada, ben), make_club(ada)
    set_banned(ada, banned=True)
    assert (roles(shared)["Ben"], roles(alone)) == ("owner", {"Ada": "owner"})
    membership.join(cy, alone.invite)
    assert roles(alone)["Cy"] == "owner"


def test_an_owner_who_stops_coming_is_replaced_by_a_regular_and_never_a_newcomer(clock, trio, club):
    ada, _, cy = trio
    client_of(ada)
    clock.shift(succession.LONGEST_ABSENCE - DAY)
    client_of(cy)
    succession.replace_absent_owners()
    assert roles(club)["Ada"] == "owner"

    clock.shift(DAY + timedelta(seconds=1))
    succession.replace_absent_owners()
    assert roles(club) == {"Ada": "organiser", "Ben": "member", "Cy": "owner"}

    clock.shift(2 * succession.LONGEST_ABSENCE)
    post(None, "clubs/join", invite=club.invite)
    succession.replace_absent_owners()
    assert roles(club)["Cy"] == "owner"


def test_deleting_leaves_a_nameless_row_and_tells_the_apps_above(daily, trio, club):
    ada, ben, cy = trio
    heard = []

    def hear(signal, **news):
        heard.append((signal, news["club_id"], news.get("player_id")))

    member_left.connect(hear)
    club_deleted.connect(hear)
    clear(ada, daily, 50)
    table(ada, club, "week")
    do(ada, club, "remove", player=cy.pk, bar=True)
    assert do(ada, club, "delete") == "ok"

    assert heard == [(member_left, club.pk, cy.pk), (club_deleted, club.pk, None)]
    assert Club.objects.get().name == ""
    assert not any(rows.exists() for rows in (club.members, club.bars, club.tables))
    assert client_of(ben).get(club.get_absolute_url()).status_code == 404
    assert post(ben, "clubs/join", invite=Club.objects.get().invite).status_code == 404
