"""The name lock, the history of names and the moderator's role."""

from players import personal_data, renaming
from players.merging import merge_guest
from players.models import FormerName, Player
from tests.moderation.desk import QUEUE
from tests.players.accounts import client_of, post_json, sign_in, sign_up, who
from tests.support.factories import make_account, make_guest


def page_of(player):
    return f"/admin/players/player/{player.pk}/change/"


def test_a_renamed_guest_cannot_change_back_by_any_way_until_the_lock_is_lifted(moderator):
    guest = make_guest()
    client = client_of(guest)
    post_json(client, "session/name", name="Rude")
    moderator.post(page_of(guest), {"name": "Polite"})

    refused = post_json(client, "session/name", name="Rude")
    assert (refused.status_code, refused.json()["code"]) == (403, "name_locked")
    assert "has locked your name" in client.post("/account/", {"name": "Rude"}).text
    assert "has locked your name" in sign_up(client, "Rude").text
    sign_up(client, "Polite")
    assert (who(client).name, who(client).is_guest) == ("Polite", False)
    assert "<bdi>Rude</bdi>, until" in moderator.get(page_of(guest)).text
    assert ">Polite<" in moderator.get("/admin/players/player/", {"q": "rude"}).text

    moderator.post(page_of(guest), {"name": "Polite"})
    assert post_json(client, "session/name", name="Kind").status_code == 200


def test_a_name_that_was_taken_away_signs_in_until_another_has_it(db, client):
    ada, ben = make_account("Ada"), make_account("Ben")
    renaming.take_name_away(ada)
    renaming.rename(ben, "Benjamin")
    sign_in(client, "Ben")
    assert who(client) is None
    sign_in(client, "ada")
    assert who(client) == ada
    other = make_account("Ada")
    assert Player.objects.get_by_natural_key("Ada") == other


def test_earlier_names_follow_a_merge_and_go_with_their_player(db):
    guest, ada = make_guest(), make_account("Ada")
    first = guest.name
    renaming.rename(guest, "Second")
    merge_guest(guest, ada)
    assert [each["name"] for each in personal_data.export(ada)["former_names"]] == [first]
    personal_data.erase(ada)
    assert not FormerName.objects.exists()


def test_a_host_makes_a_moderator_in_one_tick_and_unmakes_them(host):
    ada = make_account("Ada")
    client = client_of(ada)
    host.post(page_of(ada), {"name": "Ada", "is_moderator": "on"})
    assert client.get(QUEUE).status_code == 200
    host.post(page_of(ada), {"name": "Ada", "is_staff": "on"})
    assert client.get("/admin/").url.startswith("/admin/login/")


def test_a_moderator_gets_no_email_password_rights_or_say_over_the_site(moderator, host):
    ada = make_account("Ada", email="ada@example.org")
    assert "ada@example.org" in host.get(page_of(ada)).text
    assert "ada@example.org" not in moderator.get(page_of(ada)).text
    assert ">Ada<" not in moderator.get("/admin/players/player/", {"q": ada.email}).text
    for path in "players/player/?email__startswith=a", "games/game/?hinted_line__startswith=d":
        assert moderator.get(f"/admin/{path}").status_code == 400
    for path in "players/player/?is_guest__exact=1", "games/game/?review=held&mode=daily":
        assert moderator.get(f"/admin/{path}").status_code == 200
    moderator.post(page_of(ada), {"name": "Ada", "is_moderator": "on", "is_superuser": "on"})
    ada.refresh_from_db()
    assert (ada.is_staff, ada.is_moderator, ada.is_superuser) == (False, False, False)
    for path in f"players/player/{ada.pk}/password/", "about/details/1/change/", "auth/group/":
        assert moderator.get(f"/admin/{path}").status_code == 403
    assert moderator.get(page_of(who(host))).status_code == 302
