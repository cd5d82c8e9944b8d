import pytest
from django.template import RequestContext, Template

from players import following
from players.models import Follow, Player
from tests.players.accounts import client_of, post_json, who
from tests.support.factories import make_account, make_guest

pytestmark = pytest.mark.django_db


def test_following_and_unfollowing_can_each_be_repeated():
    ada, ben = make_account("Ada"), make_account("Ben")
    client = client_of(ada)
    for _ in range(2):
        assert post_json(client, f"players/{ben.pk}/follow").json() == {"following": True}
    assert list(following.followed_by(ada)) == [ben]
    assert list(following.followed_by(ben)) == []
    assert "Unfollow Ben" in client.get("/account/").text
    for _ in range(2):
        assert post_json(client, f"players/{ben.pk}/unfollow").json() == {"following": False}
    assert not Follow.objects.exists()


def test_a_visitor_who_follows_becomes_a_guest(client):
    ben = make_account("Ben")
    post_json(client, f"players/{ben.pk}/unfollow")
    assert who(client) is None
    post_json(client, f"players/{ben.pk}/follow")
    assert list(following.followed_by(who(client))) == [ben]


def test_only_another_present_player_can_be_followed(client):
    ada, banned = make_account("Ada"), make_account("Ben", is_active=False)
    assert post_json(client_of(ada), f"players/{ada.pk}/follow").json()["code"] == "follow_self"
    for other, status in [(banned.pk, 404), (0, 404), (10**30, 404), ("Ada", 400)]:
        assert post_json(client, f"players/{other}/follow").status_code == status
    assert (Follow.objects.count(), Player.objects.count()) == (0, 2)


def test_following_has_a_ceiling(monkeypatch):
    monkeypatch.setattr(following, "MAX_FOLLOWED", 1)
    client = client_of(make_guest())
    ben, cai = make_account("Ben"), make_account("Cai")
    answers = [post_json(client, f"players/{other.pk}/follow") for other in (ben, ben, cai)]
    assert [answer.status_code for answer in answers] == [200, 200, 409]


def test_names_and_buttons_are_text_and_cost_one_query(rf, django_assert_num_queries):
    request = rf.get("/")
    request.user = me = make_guest()
    others = [
        make_account('"><i>Ben'),
        make_account("Robot", is_bot=True),
        make_account("Gone", is_active=False),
    ]
    following.follow(me, others[1])
    template = Template(
        "{% load players %}{% for p in all %}{% player_name p %}{% follow_button p %}|{% endfor %}"
    )
    with django_assert_num_queries(1):
        html = template.render(RequestContext(request, {"all": [me, *others]}))
    own, ben, robot, gone, _ = html.split("|")
    assert ">guest<" in own
    assert "<button" not in own
    assert "<bdi>&quot;&gt;&lt;i&gt;Ben</bdi>" in ben
    assert ">Follow<" in ben
    assert ">bot<" in robot
    assert ">Unfollow<" in robot
    assert "<a" not in gone
    assert "<button" not in gone
    assert "<i>" not in html
