import pytest
from django.contrib.auth.models import Permission

from players.models import Player
from tests.players.accounts import ban, client_of, sign_in, who
from tests.support.factories import PASSWORD, make_account, make_daily, make_guest, win_daily


@pytest.fixture
def host(db):
    return client_of(Player.objects.create_superuser("Host", PASSWORD))


def names_on_board(client):
    rows = client.get("/api/v1/leaderboards/daily/classic/today").json()["rows"]
    return [row["name"] for row in rows]


def change(client, player, **fields):
    return client.post(f"/admin/players/player/{player.pk}/change/", fields)


def test_the_pages_open_and_find_a_player(host):
    guest, ada = make_guest(), make_account("Ada")
    assert ">Ada<" in host.get("/admin/players/player/", {"q": "ADA"}).text
    for player in (guest, ada):
        assert host.get(f"/admin/players/player/{player.pk}/change/").status_code == 200
    assert host.get(f"/admin/players/player/{ada.pk}/delete/").status_code == 403


def test_a_rename_shows_on_the_board_at_once_and_obeys_the_rules_for_names(host):
    guest = make_guest()
    win_daily(guest, make_daily())
    assert "looks just like it" in change(host, guest, name="H0st").text
    assert "direction" in change(host, guest, name="A\u202eb").text
    change(host, guest, name="Polite")
    assert names_on_board(host) == ["Polite"]
    assert Player.objects.named_like("PoIite").get() == guest


def test_a_ban_hides_a_player_and_lifting_it_brings_everything_back(host, client):
    ada, guest = make_account("Ada"), make_guest()
    daily = make_daily()
    win_daily(ada, daily, time_ms=30_000)
    win_daily(guest, daily, time_ms=50_000)
    adas, guests = client_of(ada), client_of(guest)

    ban(host, ada)
    assert names_on_board(host) == [guest.name]
    assert adas.get("/api/v1/session").json()["player"] is None
    assert client.get(ada.get_absolute_url()).status_code == 404
    assert "banned" in sign_in(client, "Ada").text

    ban(host, guest)
    assert guests.get("/account/").status_code == 200
    assert names_on_board(host) == []
    for player in (ada, guest):
        ban(host, player, "lift_ban")
    assert names_on_board(host) == ["Ada", guest.name]
    assert who(guests) == guest


def test_a_players_own_page_bans_and_restores(host):
    ada = make_account("Ada")
    win_daily(ada, make_daily())
    change(host, ada, name="Polite", banned="on")
    assert names_on_board(host) == []
    change(host, ada, name="Polite")
    assert names_on_board(host) == ["Polite"]


def test_an_admin_cannot_ban_themselves_and_is_told(host):
    assert "cannot ban yourself" in host.get(ban(host, who(host)).url).text
    page = change(host, who(host), name="Host", banned="on", is_staff="on", is_superuser="on")
    assert "cannot ban yourself" in page.text
    assert Player.objects.get().is_active


def test_an_admin_sets_a_forgotten_password(host, client):
    ada = make_account("Ada")
    fields = {"password1": "nine rows now", "password2": "nine rows now", "usable_password": "true"}
    host.post(f"/admin/players/player/{ada.pk}/password/", fields)
    sign_in(client, "Ada", "nine rows now")
    assert who(client) == ada


def test_a_moderator_can_ban_but_gains_no_rights(host):
    moderator, ada = make_account("Mod", is_staff=True), make_account("Ada")
    moderator.user_permissions.add(Permission.objects.get(codename="change_player"))
    client = client_of(moderator)
    change(client, ada, name="Ada", is_staff="on", is_superuser="on")
    ban(client, ada)
    ban(client, who(host))
    ada.refresh_from_db()
    assert (ada.is_active, ada.is_staff, ada.is_superuser) == (False, False, False)
    assert client.get(f"/admin/players/player/{who(host).pk}/password/").status_code == 404


def test_players_cannot_ban(db):
    ada = make_account("Ada")
    assert ban(client_of(make_guest()), ada).url.startswith("/admin/login/")
    assert Player.objects.get(pk=ada.pk).is_active
